import re
from base64 import b64decode
from xml.etree import ElementTree

import pytest

from guessing.aids.call_stack import draw_calls


def learner(source):
    """The function f, in a namespace of its own, as in a notebook."""
    space = {}
    exec(source, space)
    return space["f"]


def rows(card):
    return card.text.split("\n")[1:]


def test_each_call_is_shown_with_what_it_returned():
    f = learner("def f(n, prize=10): return prize if n == 0 else 2 * f(n - 1)")
    assert rows(draw_calls(f, 2, prize=1)) == [
        "f(0) returns 10",
        "f(1) returns 20",
        "f(2, prize=1) returns 40",
    ]


def test_a_missing_return_shows_where_the_answer_was_lost():
    f = learner("def f(n):\n if n == 0: return True\n f(n - 1)")
    assert rows(draw_calls(f, 1)) == ["f(0) returns True", "f(1) returns None"]


def test_of_several_branches_the_tallest_is_drawn():
    f = learner("def f(n): return n if n < 2 else f(n - 2) + f(n - 1)")
    assert [row.split()[0] for row in rows(draw_calls(f, 3))] == ["f(0)", "f(2)", "f(3)"]


def test_a_runaway_is_stopped_before_it_floods(capsys):
    card = draw_calls(learner("def f(n):\n print(n)\n f(n + 1)"), 1)
    assert "base case" in card.text
    assert rows(card)[3:6] == ["f(47) never finished", "… 42 more calls …", "f(4) never finished"]
    assert len(capsys.readouterr().out.split()) == 50


@pytest.mark.parametrize(
    ("body", "says"),
    [
        ("return 1", "1 call."),
        ("return f()", "I stopped it"),
        ("return 1 / 0", "f stopped with ZeroDivisionError"),
        ("raise KeyboardInterrupt", "You pressed Stop"),
    ],
)
def test_however_it_ends_the_function_gets_its_name_back(body, says):
    f = learner(f"def f(): {body}")
    assert says in draw_calls(f).text
    assert f.__globals__["f"] is f


def test_a_result_in_place_of_a_function_gets_advice():
    assert "draw_calls(prize, 4)" in draw_calls(80).text


def test_markup_in_an_argument_stays_text():
    card = draw_calls(learner("def f(text): return text"), "<b>&")
    svg = ElementTree.fromstring(b64decode(re.search(r'base64,(.*?)"', card.html)[1]))
    assert "f('<b>&')" in svg.itertext()
