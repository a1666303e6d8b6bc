"""The whole course by its own links, with a cell and a check run in each worksheet."""

import pytest
from playwright.sync_api import expect

from guessing.course import KIT, UNIT_TEST, Course
from guessing.reading.cells import read_cells
from tests.browser.lab import Notebook


def model_answer(sheet):
    cells = read_cells((KIT / "solutions" / sheet.path.name).read_bytes())
    code = [cell.source for cell in cells if cell.is_code]
    end = next(n for n, source in enumerate(code) if f'check("{sheet.exercises[0]}"' in source)
    return [source for source in code[:end] if sheet.exercises[0] in source][0]


@pytest.mark.parametrize("where", ["home", "site"])
def test_from_lesson_00_to_the_project(request, page, where):
    book, sheets = Notebook(page, request.getfixturevalue(where)), Course(KIT).worksheets
    sheets = [sheet for sheet in sheets if UNIT_TEST not in sheet.name]
    for sheet in sheets:
        if sheet is not sheets[0]:
            book.follow(f"notebooks/{sheet.path.name}", wait=False)
        book.follow(f"exercises/{sheet.path.name}")
        name = sheet.exercises[0]
        cell = next(
            n
            for n, (kind, source) in enumerate(book.sources())
            if kind == "code" and name in source
        )
        book.write(cell, model_answer(sheet))
        book.run(book.find("student ="))
        expect(book.run(book.find(f'check("{name}"'))).to_contain_text(f"✓ {name}")
    expect(page.locator("#jp-main-dock-panel .lm-TabBar-tabLabel")).to_have_text(
        ["Worksheet 13", "Lesson 14", "Worksheet 14"]
    )
    expect(page.locator(".jp-Dialog")).to_have_count(0)
