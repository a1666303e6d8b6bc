"""Every mistake in the catalogue is found in its example, and not in its near miss."""

import re
from pathlib import Path

import pytest

from guessing import coach
from guessing.coach.catalogue import catalogue
from guessing.coach.crashes import Crash
from guessing.coach.errors import why_crashed, why_endless
from guessing.coach.explain import innermost
from guessing.coach.syntax import error_in, why_unreadable
from guessing.coach.values import nodes_in
from guessing.reading.statements import Script
from guessing.running.program import runner_of
from guessing.running.run import Run
from guessing.text import read_toml

DRIVEN = read_toml(Path(coach.__file__).with_name("mistakes") / "drivers.toml")
APP = """import ipywidgets as widgets
def f():
    button, label = widgets.Button(), widgets.Label()
    {}
    return widgets.VBox([button, label])
"""
SHARING = [
    "s = Objects(f)",
    "s.make('a')",
    "s.make('b')",
    "s.do('a.add')",
    "s.unchanged('b.x', [])",
]


def cause_in_a_cell(code):
    if error_in(code):
        return why_unreadable(code)
    run = Run(steps=2000).call(runner_of(Script(code)))
    if run.ending == "looping":
        return why_endless(nodes_in(code), run.line.number)
    assert run.error, "This code is meant to go wrong."
    not_run = re.findall("# not run: (.*)", code)
    shown = re.sub("# not run: .*", "", code)
    return why_crashed(Crash(run.error, innermost(run.error.__traceback__), shown, not_run))


@pytest.mark.parametrize("kind", ["example", "near_miss"])
@pytest.mark.parametrize("id", catalogue())
def test_a_mistake(id, kind, marked):
    code = catalogue()[id][kind]
    if id in ("objects-share-a-value", "name-differs-from-task"):
        found = marked(code, *SHARING).cause
    elif id in DRIVEN:
        found = marked(APP.format(code), "app = App(f)", "app.click()", "app.fail('No.')").cause
    elif "assert f(" in code:
        result = marked(code)
        assert result.status == "failed"
        found = result.cause
    else:
        found = getattr(cause_in_a_cell(code), "id", None)
    assert (found == id) == (kind == "example"), found


@pytest.mark.parametrize("id", catalogue())
def test_its_words_are_two_or_three_sentences(id):
    words = re.sub("`.*?`", "code", " ".join(catalogue()[id]["says"].split()))
    assert 2 <= len(re.findall(r"[.?!](?: |$)", words)) <= 3


def test_every_id_in_the_code_is_in_the_catalogue():
    code = "\n".join(p.read_text("utf-8") for p in Path(coach.__file__).parents[1].rglob("*.py"))
    used = set(re.findall(r'\bcause\(\s*"([\w-]+)"', code))
    assert len(used) > 80 and used <= catalogue().keys()
