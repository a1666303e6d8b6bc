"""A syntax error's cause: try the likely fix, and speak only if the code then compiles."""

import ast
import re
import warnings
from collections.abc import Iterator
from itertools import islice

from guessing.coach.catalogue import Cause, cause
from guessing.coach.repairs import Repair, repairs

MOST_SLIPS = 4  # in one cell
MOST_TRIES = 400
MOST_LINES, LONGEST_LINE = 600, 400


def error_in(source: str) -> SyntaxError | None:
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            compile(source, "cell", "exec", ast.PyCF_ALLOW_TOP_LEVEL_AWAIT, dont_inherit=True)
    except SyntaxError as error:
        return error
    except (ValueError, RecursionError, MemoryError):
        return SyntaxError()
    return None


def why_unreadable(source: str, line: int = 0) -> Cause | None:
    """The first slip in the source, or with `line`, the one nearest to that line."""
    source = re.sub(r"(?m)^( *)(?:%\w|![a-z]+(?: |$)).*", r"\1pass", source.rstrip())
    is_huge = source.count("\n") > MOST_LINES or max(map(len, source.split("\n"))) > LONGEST_LINE
    if is_huge or not (error := error_in(source)):
        return None
    tries = iter(range(MOST_TRIES))
    # One fix that does it all is likelier than several.
    for slips in (1, MOST_SLIPS):
        if found := _fixes(source, error, slips, tries):
            best = min(found, key=lambda each: abs(each.line - line)) if line else found[0]
            return cause(best.id, line=best.line, **best.evidence)
    return None


def _fixes(source: str, error: SyntaxError, slips: int, tries: Iterator[int]) -> list[Repair]:
    for repair, _ in zip(islice(repairs(source, error), MOST_TRIES // 4), tries, strict=False):
        after = error_in(repair.source)
        if after is None:
            return [repair]
        gets_further = repair.is_sure or (after.lineno or 0) > max(error.lineno or 0, repair.line)
        if slips > 1 and gets_further and (rest := _fixes(repair.source, after, slips - 1, tries)):
            return [repair, *rest]
    return []
