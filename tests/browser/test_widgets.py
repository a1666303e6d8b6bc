"""The inline games, in real JupyterLab."""

from random import Random

import pytest
from playwright.sync_api import expect

from guessing.game.sums import draw_sum
from tests.browser.access import serious_violations

SECRET = Random(5).randint(1, 100)
GAME = "from guessing import show_game\nshow_game(seed=5)"
# Holds back every message for 100 ms each way.
SLOW_LINK = """
const send = WebSocket.prototype.send;
WebSocket.prototype.send = function (data) { setTimeout(() => send.call(this, data), 100); };
const slot = Object.getOwnPropertyDescriptor(WebSocket.prototype, "onmessage");
Object.defineProperty(WebSocket.prototype, "onmessage", {
  set(handler) { slot.set.call(this, (event) => setTimeout(() => handler(event), 100)); },
});
"""


def ready(output, number=0):
    panel = output.locator(".guessing-panel").nth(number)
    expect(panel.locator("[data-ready]")).to_be_visible()
    return panel


def guesses(panel):
    return panel.locator(".guessing-guess b")


def test_fast_typing_on_a_slow_link_loses_nothing(page, notebook_of):
    page.add_init_script(SLOW_LINK)
    game = ready(notebook_of(GAME).run(0))
    field = game.get_by_label("Your guess")
    field.focus()
    page.keyboard.type("11\n22\n33\n44")
    game.get_by_role("button", name="Guess").click()
    page.keyboard.type("5")  # the click gave the focus back
    expect(guesses(game)).to_have_text(["11", "22", "33", "44"])
    expect(field).to_have_value("5")
    page.keyboard.type("5\n")
    expect(guesses(game)).to_have_text(["11", "22", "33", "44", "55"])
    expect(field).to_have_value("")
    expect(field).to_be_focused()
    expect(game).to_contain_text("Still possible: 56 to 100")
    expect(game).to_contain_text("2 attempts left")


def test_a_whole_game_by_keyboard_beside_another(page, notebook_of):
    output = notebook_of(f"{GAME}\nshow_game(seed=5)").run(0)
    game, other = ready(output, 0), ready(output, 1)
    reply = game.get_by_role("status")
    game.get_by_label("Your guess").focus()
    page.keyboard.type("<b>x</b>\n")
    expect(reply).to_contain_text("“<b>x</b>”: That isn't a number")
    page.keyboard.type("99")
    page.keyboard.press("Tab")  # leaving the field submits nothing
    page.keyboard.press("Shift+Tab")
    page.keyboard.press("Control+a")
    page.keyboard.type("50")
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")  # on the button
    page.keyboard.type(f"{SECRET}\n")
    expect(reply).to_contain_text(f"you found {SECRET} in 2 attempts")
    expect(guesses(game)).to_have_text(["50", str(SECRET)])
    expect(guesses(other)).to_have_count(0)
    for key in ("Tab", "Tab", "Enter"):
        page.keyboard.press(key)
    expect(game).to_contain_text("Attempt 1/7")
    expect(game.get_by_label("Your guess")).to_be_focused()


def test_a_match_for_two(page, notebook_of):
    game = ready(notebook_of("from guessing import show_game\nshow_game(seed=5, menu=True)").run(0))
    dice = Random(5)
    secret = [dice.randint(1, 100), dice.randint(1, 100)][-1]
    game.get_by_label("Players").select_option("two")
    game.get_by_label("Level").select_option("easy")
    game.get_by_label("Name 1").fill("<i>Ada</i>")
    game.get_by_label("Name 2").fill("<I>ADA</I>")
    game.get_by_role("button", name="Start").click()
    expect(game.get_by_role("status")).to_contain_text("different names")
    game.get_by_label("Name 2").fill("Bo")
    game.get_by_label("Name 2").press("Enter")
    expect(game).to_contain_text("<i>Ada</i> - Attempt 1/8")
    game.get_by_label("Your guess").focus()
    page.keyboard.type(f"1\noops\n{secret}\n")
    expect(game.get_by_role("status")).to_contain_text("Congratulations, Bo")
    expect(game).to_contain_text("Bo: 1 win, streak 1, best streak 1")
    game.get_by_label("Level").select_option("hard")
    game.get_by_role("button", name="Start").click()
    expect(game).to_contain_text("Bo has 11 attempts (7 carried over)")
    expect(game).to_contain_text("Hint: my number is")


def test_the_tutor(page, notebook_of):
    tutor = ready(notebook_of("from guessing import show_sums\nshow_sums(seed=2)").run(0))
    dice = Random(2)
    first, second = draw_sum(dice), draw_sum(dice)
    tutor.get_by_label("Your answer").focus()
    page.keyboard.type("99\n")
    expect(tutor).to_contain_text("Not quite")
    expect(tutor.locator(".guessing-sum")).to_have_text(str(first))
    page.keyboard.type(f"{first.answer}\n")
    expect(tutor.locator(".guessing-sum")).to_have_text(str(second))


@pytest.mark.parametrize("theme", ["JupyterLab Dark", "JupyterLab Light"])
def test_our_widgets_are_accessible(page, notebook_of, theme):
    book = notebook_of(
        "from guessing import check, hint, show_game, show_sums\n"
        "show_game('hard', players=['Ada', 'Bo'], menu=True)\nshow_sums()\n"
        "check('compare')\nhint('compare')\n"
        "from guessing.aids import puzzle, question\n"
        "from guessing.text import tomllib\n"
        "bank = tomllib.load(open('questions/02_compare.toml', 'rb'))\n"
        "question(min(bank['question']))\npuzzle(min(bank['puzzle']))"
    )
    book.command("apputils:change-theme", theme=theme)
    expect(page.locator("body")).to_have_attribute("data-jp-theme-name", theme)
    expect(page.locator("#jupyterlab-splash")).to_have_count(0)
    output = book.run(0)
    ready(output).get_by_label("Your guess").press_sequentially("100\n")
    expect(guesses(output)).to_have_count(1)
    expect(output.locator(".guessing-puzzle li").first).to_be_visible()
    assert serious_violations(page, ".jp-OutputArea") == []
