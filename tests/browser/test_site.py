"""The static site, in Chromium, served from a subfolder as on GitHub Pages."""

import shutil
import subprocess
import sys
from random import Random

import pytest
from playwright.sync_api import expect

from tests.browser.lab import Notebook, static_host
from tests.samples import COMPARE, COMPARE_THAT_SPINS, GAME


@pytest.fixture(scope="module")
def site(browser, tmp_path_factory):
    if not shutil.which("npm"):
        pytest.skip("The site is tested with Pyodide from npm, which is not installed.")
    from tests.browser.pyodide import assemble

    host = tmp_path_factory.mktemp("host")
    pyodide = assemble(tmp_path_factory.mktemp("pyodide"))
    build = [sys.executable, "-m", "guessing", "site", host / "course", "--pyodide", pyodide]
    subprocess.run(build, check=True)
    assert not [path for path in host.rglob("*") if "solutions" in path.parts]
    with static_host(host) as address:
        yield f"{address}/course/"


def test_playing_typing_and_refereeing(site, page):
    book = Notebook(page, site)
    cell = book.find("show_game()")

    def start(code):
        book.write(cell, code)
        return book.start(cell)

    game = start("from guessing import show_game\nshow_game(seed=5)")
    expect(game.locator("[data-ready]")).to_be_visible()
    game.get_by_label("Your guess").press_sequentially(f"50\n{Random(5).randint(1, 100)}\n")
    expect(game.get_by_role("status")).to_contain_text("in 2 attempts")
    output = start("print(int(input('Guess: ')) * 2)")
    book.answer("21")
    expect(output).to_contain_text("42")
    swapped = GAME.replace("guess < secret", "guess > secret")
    expect(start(f"from guessing import judge\n{swapped}\njudge(play_game)")).to_contain_text(
        "✗ hints-swapped"
    )
    expect(start("from guessing import progress\nprogress()")).to_contain_text("14_project")


def test_a_worksheet_from_a_runaway_loop_to_its_marks(site, page, guessing, tmp_path):
    address = f"{site}lab/index.html?path=exercises/02_compare.ipynb"
    book = Notebook(page, address)
    answer, check = book.find("def compare("), book.find('check("compare")')
    for code, said in ((COMPARE_THAT_SPINS, "so I stopped it"), (COMPARE, "✓ compare: passed")):
        book.write(answer, code)
        book.run(answer)
        expect(book.run(check)).to_contain_text(said)
    expect(book.run(book.find('hint("compare")'))).to_contain_text("Hint 1 of")
    book.command("docmanager:save")
    expect(book.run(book.find("check_saved("))).to_contain_text("3 of 10 points")
    book.command("docmanager:save")

    book = Notebook(page, address)
    assert book.sources()[answer][1] == COMPARE
    with page.expect_download() as download:
        book.command("docmanager:download")
    download.value.save_as(tmp_path / "ada.ipynb")
    assert "median 3 of 10" in guessing("grade", "ada.ipynb", "--out", "marks").stdout
