"""A made-up class: every hand-in of worksheet 04 is different, right and wrong answers mixed."""

import re
from importlib import import_module
from random import Random
from textwrap import dedent

from tests.samples import code_cell, worksheet
from tests.worksheets.answers_04_loop import CASES

RIGHT_SHARE = 0.7


def answers_of(number):
    """The answers that the worksheet's own tests use, in the student's own words."""
    dice = Random(number)
    answers = {}
    for name, cases in CASES.items():
        pool = cases.right if dice.random() < RIGHT_SHARE else [each.code for each in cases.wrong]
        code = dedent(dice.choice(pool)).strip()
        letters = "".join(chr(ord("a") + int(digit)) for digit in str(number))
        code = re.sub(r"\bguess\b", f"guess_{letters}", code)
        answers[name] = re.sub(r'(input\(f?")', rf"\1[{letters}] ", code)
    return answers


def cases_of(sheet):
    return import_module(f"tests.worksheets.answers_{sheet.name}").CASES


def term_handin(number, sheet):
    """Any worksheet, with each answer in a cell of its own at the end."""
    dice, book = Random(f"{number} {sheet.name}"), worksheet(sheet.name, f"Student {number}")
    for cases in cases_of(sheet).values():
        pool = cases.right if dice.random() < RIGHT_SHARE else [each.code for each in cases.wrong]
        book["cells"].append(code_cell(dedent(dice.choice(pool)).strip()))
    return book


def handin(number):
    return worksheet("04_loop", f"Student {number}", **answers_of(number))
