"""`guessing mark`, by keyboard alone."""

from playwright.sync_api import expect

from guessing.course import KIT
from tests.browser.lab import TOKEN, Notebook, lab_server
from tests.samples import write_files

GAME = (KIT / "solutions/number_guessing_game.py").read_text("utf-8")


def test_marking_two_projects_by_the_rubric(page, guessing, tmp_path):
    programs = {"Ada": GAME, "Bo": GAME + "# <b>mine</b>\n"}
    files = {f"{name}/number_guessing_game.py": text for name, text in programs.items()}
    write_files(tmp_path / "term", files | {"course.toml": "[rubric]\n14 = 12"})
    assert "guessing mark" in guessing("grade", "term", "--out", "marks").stdout
    with lab_server(tmp_path / "marks", tmp_path / "jupyter", verb="mark") as address:
        book = Notebook(page, f"{address}/lab/tree/mark.ipynb?token={TOKEN}")
        page.keyboard.press("Shift+Enter")
        expect(page.get_by_label("Mark", exact=True)).to_be_focused()
        expect(book.panel.get_by_role("cell", name="Rules in one place")).to_be_visible()
        page.screenshot(path=tmp_path / "marking.png")
        page.keyboard.type("13\n")
        expect(book.panel).to_contain_text("Start with a mark from 0 to 12")
        page.keyboard.type("1\nb\n9 Good names\n9\n")
        expect(book.panel).to_contain_text("That was the last. Skipped: 0")
    assert "median 19 of 22" in guessing("grade", "term", "--out", "marks").stdout
