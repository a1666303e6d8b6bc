"""A made-up class: every hand-in of worksheet 04 is different, right and wrong answers mixed."""

import re
from random import Random
from textwrap import dedent

from tests.samples import worksheet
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


def handin(number):
    return worksheet("04_loop", f"Student {number}", **answers_of(number))
