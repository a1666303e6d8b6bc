"""Every exercise against its solution, its starter, and the answers in answers_NN_slug.py."""

import re
from functools import cache
from importlib import import_module
from textwrap import dedent

import pytest

from guessing.checking.marker import with_marker
from guessing.checking.results import total
from guessing.course import KIT, Course
from guessing.reading.cells import Cell, read_cells

SHEETS = Course(KIT).worksheets
EXERCISES = [(sheet, name) for sheet in SHEETS for name in sheet.exercises]
every_sheet = pytest.mark.parametrize("sheet", SHEETS, ids=lambda sheet: sheet.name)
every_exercise = pytest.mark.parametrize(
    ("sheet", "name"), EXERCISES, ids=[f"{sheet.name}-{name}" for sheet, name in EXERCISES]
)


@cache
def cells_of(folder, sheet):
    return read_cells((KIT / folder / sheet.path.name).read_bytes())


def cases_for(sheet, name):
    return import_module(f"tests.worksheets.answers_{sheet.name}").CASES[name]


def mark_all(sheet, cells, in_place=False):
    return with_marker([sheet], lambda m: m.mark_all(sheet, m.answers(sheet, cells, in_place)))


def mark_each(sheet, name, sources):
    notebooks = [[*sheet.original, Cell(dedent(source).lstrip("\n"))] for source in sources]
    return with_marker(
        [sheet], lambda m: [m.mark(sheet, m.answers(sheet, cells), name) for cells in notebooks]
    )


@every_sheet
def test_the_solution_earns_everything(sheet):
    for result in mark_all(sheet, cells_of("solutions", sheet)):
        assert result.status == "passed" and not result.notes, str(result)


@every_sheet
def test_the_untouched_worksheet_is_not_started(sheet):
    assert {result.status for result in mark_all(sheet, sheet.original)} == {"not-started"}


@every_sheet
def test_the_starters_earn_nothing_even_when_they_are_run(sheet):
    for result in mark_all(sheet, sheet.original, in_place=True):
        assert (result.score, result.status) == (0, "not-started"), str(result)


@every_sheet
def test_pasting_the_lesson_earns_at_most_half(sheet):
    lesson = [cell for cell in cells_of("notebooks", sheet) if cell.is_code]

    def best_of_each(marker):
        pasted = [[*sheet.original, *lesson[: n + 1]] for n in range(len(lesson))]
        marks = [marker.mark_all(sheet, marker.answers(sheet, cells)) for cells in pasted]
        return [max(results, key=lambda each: each.score) for results in zip(*marks, strict=True)]

    earned, most = total(with_marker([sheet], best_of_each))
    assert earned * 2 <= most


@every_exercise
def test_other_right_answers_pass(sheet, name):
    right = cases_for(sheet, name).right
    assert right
    for source, result in zip(right, mark_each(sheet, name, right), strict=True):
        assert result.status == "passed", f"{source}\n{result}"


@every_exercise
def test_each_wrong_answer_hears_about_its_own_mistake(sheet, name):
    wrong = cases_for(sheet, name).wrong
    results = mark_each(sheet, name, [each.code for each in wrong])
    for each, result in zip(wrong, results, strict=True):
        print(f"--- {each.mistake}\n{result}\n")
        assert result.status == "failed", each.mistake
        assert each.says in result.message, each.mistake
        assert result.stretch or result.score < result.max_score
    assert len({each.says for each in wrong}) >= 3


@every_exercise
def test_each_exercise_has_a_check_cell_and_three_hints(sheet, name):
    assert len(sheet.hints[name]) >= 3
    for tool in ("check", "hint"):
        cell = rf'from guessing import {tool}\n+{tool}\("{name}"(, "{sheet.name}")?\)'
        assert any(re.fullmatch(cell, each.source.strip()) for each in sheet.original)


@every_sheet
def test_a_worksheet_has_the_usual_parts(sheet):
    assert sheet.original[0].source.startswith('student = ""')
    assert f'check_saved("{sheet.name}")' in sheet.original[-1].source
    stretch = [result.stretch for result in mark_all(sheet, sheet.original)]
    if not sheet.name.startswith(("00", "14")):
        assert 3 <= len(stretch) <= 5 and stretch.count(True) == 1


def test_only_play_game_is_on_two_worksheets():
    names = [name for _, name in EXERCISES]
    assert {name for name in names if names.count(name) > 1} <= {"play_game"}
