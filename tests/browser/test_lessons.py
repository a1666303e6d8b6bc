"""A learner's path through real JupyterLab."""

from urllib.error import HTTPError
from urllib.request import urlopen

import pytest
from playwright.sync_api import expect

from guessing.course import KIT
from guessing.text import tomllib
from tests.browser.lab import TOKEN, Notebook
from tests.samples import COMPARE, COMPARE_THAT_PRINTS, COMPARE_THAT_SPINS


def test_the_server_wants_its_token_and_opens_on_lesson_00(lab, page):
    with pytest.raises(HTTPError, match="403"):
        urlopen(f"{lab[1]}/api/contents")
    book = Notebook(page, f"{lab[1]}/?token={TOKEN}")
    expect(book.run(book.find("show_game()"))).to_contain_text("Attempt 1/7")


def test_a_terminal_opens_in_the_copy_and_finds_the_command(lab, notebook_of):
    book = notebook_of("")
    book.command("terminal:create-new")
    book.page.locator(".xterm-screen").click()
    book.page.keyboard.type("guessing --version > v.part && mv v.part version.txt\n")
    for _ in range(300):
        if not (lab[0] / "version.txt").exists():
            book.page.wait_for_timeout(100)
    assert "version" in (lab[0] / "version.txt").read_text()


def test_answering_an_input(notebook_of):
    book = notebook_of("print(int(input('Guess: ')) * 2)")
    output = book.start(0)
    book.answer("21")
    expect(output).to_contain_text("42")


def test_a_puzzle_and_a_question(notebook_of):
    bank = tomllib.loads((KIT / "notebooks/questions/02_compare.toml").read_text("utf-8"))
    (puzzle, lines), (question, asked) = min(bank["puzzle"].items()), min(bank["question"].items())
    book = notebook_of(
        f"from guessing.aids import *\npuzzle({puzzle!r})", f"question({question!r})"
    )
    output = book.run(0)
    output.get_by_role("button", name="Check my order").click()
    expect(output.get_by_role("status")).to_contain_text("Not yet")
    for place, line in enumerate(lines["lines"].strip("\n").split("\n")):
        now = output.locator("li code").all_text_contents().index(line, place)
        for row in range(now, place, -1):
            output.locator("li").nth(row).get_by_role("button").first.click()
    output.get_by_role("button", name="Check my order").click()
    expect(output.get_by_role("status")).to_contain_text("That's it")
    output = book.run(1)
    expect(output.get_by_text("✓ Yes.")).to_be_hidden()
    right = [option.get("right", False) for option in asked["options"]].index(True)
    output.locator("summary").nth(right).click()
    expect(output.get_by_text("✓ Yes.")).to_be_visible()


def test_an_exercise_from_wrong_to_right_and_handed_in(lab, open_notebook, guessing):
    book = open_notebook("exercises/02_compare.ipynb")
    answer, check, last = map(book.find, ("def compare(", 'check("compare")', "check_saved("))

    def checked(code):
        book.write(answer, code)
        book.run(answer)
        return book.run(check)

    book.run(book.find("student ="))
    book.run(answer)
    expect(book.run(check)).to_contain_text("not started")
    expect(checked(COMPARE_THAT_PRINTS)).to_contain_text("return")
    expect(checked(COMPARE_THAT_SPINS)).to_contain_text("so I stopped it")
    card = book.cell(check)
    expect(card.get_by_text("Hint 2")).to_be_hidden()
    card.get_by_text("Hint 1").click()
    expect(card.get_by_text("Hint 2")).to_be_visible()
    expect(checked(COMPARE)).to_contain_text("✓ compare: passed")
    expect(book.run(check)).to_contain_text("Your name is missing")

    book.write(book.find("student ="), 'student = "Ada"')
    book.page.evaluate(f"{book.PANEL}.context.rename('mine.ipynb')")
    saved = book.run(last)
    expect(saved).to_contain_text("mine.ipynb: 3 of 10 points")
    expect(saved).to_contain_text("Saved by Ada")
    expect(saved).not_to_contain_text("not what you last ran")
    graded = guessing("grade", lab[0] / "exercises/mine.ipynb", "--out", "marks")
    assert "02_compare: median 3 of 10" in graded.stdout
