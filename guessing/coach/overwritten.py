"""A later line that took over a name which the answer needs."""

import ast
import builtins
from collections.abc import Iterator, Sequence

from guessing.coach.catalogue import Cause, cause
from guessing.reading.needs import Notebook
from guessing.reading.statements import Statement


def overwritten(notebook: Notebook, name: str, parts: Sequence[Statement]) -> Iterator[Cause]:
    for user in (each for each in parts if each in notebook.statements):
        place = notebook.statements.index(user)
        for used in sorted(user.needs[1] | ({name} & user.defines)):
            *earlier, last = notebook.definitions(used) or [user]
            is_later = notebook.statements.index(last) > place and isinstance(last.node, ast.Assign)
            had_a_value = any(notebook.statements.index(each) <= place for each in earlier)
            is_changed = not earlier or not earlier[-1].is_like(last)
            if is_later and is_changed and (had_a_value or hasattr(builtins, used)):
                yield cause("name-given-again", name=used, text=last.source.split("\n")[0])
