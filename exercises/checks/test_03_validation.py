"""Checks for worksheet 03.

Each one needs two different answers, so a function that always says the same earns nothing.
"""

import re

from guessing.checking import exercise, expect

HINTS = {
    "typed_too_low": [
        'Try `"9" < "10"` in a cell, and then `9 < 10`. Which one does this function do?',
        "One side of `<` has to be converted. The author picked the wrong side.",
        "Leave `secret` as it is, and use `int` on the other side.",
    ],
    "means_yes": [
        "Put `print(text)` after the second line. Has the text changed?",
        "A method gives back new text. To keep it, start that line with `text =`.",
        "Each side of `or` must be a whole question, with its own `==`.",
    ],
    "parse_guess": [
        "There are two gates. Can `int` read the text? Then, is the number in range?",
        "Put `number = int(text)` under `try`, and return `None` under `except ValueError`.",
        "After the `except`, you have a number. Return it only if this is true:\n"
        "    low <= number <= high",
    ],
    "choose_clues": [
        "Three steps: ask, convert, decide. Store each result under a name.",
        "`to_number(input(...))` gives you a number or `None`. When is the answer 3?",
        "Return 3 if it `is None`. Return 3 if it is outside 0 to 5. Otherwise return it.",
    ],
    "name_the_typo": [
        "Deal with one kind at a time, and return as soon as you know. Empty is the easiest.",
        '`float` can read "42" as well as "4.5". So should `int` or `float` go first?',
        "Last of all, call `float(text)` under `try`. A `ValueError` there means it is text.",
    ],
}

AS_TEXT = 'As text, "9" comes after "10". Are both sides of < numbers?'
UNCAUGHT = "int() can't read this text. Is it inside a try, with except ValueError below?"
NONE_COMPARED = "Is None being compared with a number? Deal with `is None` before the range."
BOTH_ENDS = "Both ends belong to the range. Is your test < where it needs <=?"
ZERO = "0 is a real answer, but `if` and `not` treat it like None. Test with `is None`."


@exercise("typed_too_low", points=2)
def test_too_low(typed_too_low):
    """The guess and the secret are compared as numbers."""
    mistakes = {
        False: "Which way does your < point?",
        TypeError: "One side of < is still text. Both must be numbers, and secret already is.",
        ValueError: "Give int() the variable itself, with no quote marks round its name.",
        AttributeError: "int is not a method, so it needs no dot. The text goes in its brackets.",
    }
    expect(typed_too_low, "31", 42, returns=True, mistakes=mistakes)
    expect(typed_too_low, "77", 42, returns=False, nudge="A guess above the secret is not low.")
    expect(typed_too_low, "8", 42, returns=True, mistakes={False: AS_TEXT})
    expect(typed_too_low, "100", 57, returns=False, mistakes={True: AS_TEXT})
    equal = "The right guess is not too low. Do you want < or <=?"
    expect(typed_too_low, "57", 57, returns=False, mistakes={True: equal})


@exercise("means_yes", points=1)
def test_yes(means_yes):
    """Only yes and y mean yes, whatever the capitals and spaces."""
    mistakes = {False: 'Both "yes" and "y" mean yes. Ask two whole questions, with `or` between.'}
    if re.search(r"(?m)^[^#\n]*\.(strip|lower)\b(?! *\()", means_yes.program.source):
        brackets = "A method does its job only when it has its brackets: .strip() and .lower()."
        mistakes = {False: brackets, AttributeError: brackets}
    for text in ("yes", "y"):
        expect(means_yes, text, returns=True, mistakes=mistakes)
    lonely_y = 'Each side of `or` needs its own ==. Alone, "y" always counts as true.'
    expect(means_yes, "nope", returns=False, mistakes={True: lonely_y, "y": lonely_y})
    capitals = "Capitals should not matter. Is the result of .lower() stored, as in `text = ...`?"
    spaces = "Spaces at the ends should not matter. Is the result of .strip() stored?"
    for text, nudge in [("Yes", capitals), ("Y", capitals), (" yes ", spaces), ("y  ", spaces)]:
        expect(means_yes, text, returns=True, mistakes={False: nudge})
    for text in ("", "yellow", "yesterday", "es"):
        expect(means_yes, text, returns=False, mistakes={True: "The whole word must match."})


def accepts(parse_guess, text, low, high):
    refused = "This is a whole number in range. Is it handed back with return, not just printed?"
    mistakes = {None: refused, True: "When the test is True, return the number itself."}
    expect(parse_guess, text, low, high, returns=int(text), mistakes=mistakes)


@exercise("parse_guess", points=1)
def test_whole_numbers(parse_guess):
    """A whole number in range comes back as a number."""
    accepts(parse_guess, "57", 1, 100)
    accepts(parse_guess, "8", 1, 20)
    spaces = "Spaces at the ends are fine. int() ignores them, but .isdigit() says no to them."
    for text in (" 42 ", "63 "):
        expect(parse_guess, text, 1, 100, returns=int(text), mistakes={None: spaces})


@exercise("parse_guess", points=1)
def test_typos(parse_guess):
    """Anything that is not a whole number gives None."""
    accepts(parse_guess, "57", 1, 100)
    nudge = "This is not a whole number, so the answer is None, with no quote marks."
    mistakes = {
        ValueError: UNCAUGHT,
        TypeError: NONE_COMPARED,
        UnboundLocalError: "int() failed, so there is no number. Return from inside the except.",
    }
    for text in ("forty", "", "   ", "12abc", "4 2", "2+2", "-", "--5"):
        expect(parse_guess, text, -10, 100, returns=None, mistakes=mistakes, nudge=nudge)
    nudge = "A decimal is not a whole number. Refuse it; don't round it."
    for text in ("4.5", "12.9"):
        expect(parse_guess, text, 1, 100, returns=None, mistakes=mistakes, nudge=nudge)
    squared = ".isdigit() says yes to ², but int() can't read it. Use try and except instead."
    expect(parse_guess, "²", 1, 100, returns=None, mistakes={ValueError: squared})


@exercise("parse_guess", points=1)
def test_the_range(parse_guess):
    """Both ends of the range are in, and their neighbours are out."""
    accepts(parse_guess, "57", 1, 100)
    for low, high, nudge in [
        (1, 100, "This number is out of range. It must pass the test at both ends."),
        (20, 350, "The range is not always 1 to 100. Use low and high."),
        (7, 7, "This number is out of range."),
    ]:
        for outside in (low - 1, high + 1):
            expect(parse_guess, str(outside), low, high, returns=None, nudge=nudge)
        for end in (low, high):
            ends = {None: nudge if high == 350 else BOTH_ENDS}
            expect(parse_guess, str(end), low, high, returns=end, mistakes=ends)


@exercise("parse_guess", points=1)
def test_zero_and_below(parse_guess):
    """0 and negative numbers count when they are in range."""
    minus = "A minus sign is fine here. int() can read one, but .isdigit() says no to it."
    expect(parse_guess, "-7", -10, 10, returns=-7, mistakes={None: minus})
    expect(parse_guess, "-15", -20, -5, returns=-15, mistakes={None: minus})
    expect(parse_guess, "0", -10, 10, returns=0, mistakes={None: ZERO})
    for text in ("-21", "-4", "0"):
        expect(parse_guess, text, -20, -5, returns=None, nudge="This number is out of range.")


def chooses(choose_clues, text, clues, mistakes=None, nudge=""):
    once = {"waiting": "Each input() asks again. Ask once, and keep the answer in a variable."}
    mistakes = once | (mistakes or {})
    asked = expect(choose_clues, typed=[text], returns=clues, mistakes=mistakes, nudge=nudge)
    if not asked.run.typed:
        asked.fail("It never asked me anything. Call input() inside the function.")


@exercise("choose_clues", points=1)
def test_usable_choices(choose_clues):
    """A number from 0 to 5 comes back as it is."""
    for clues in (2, 4, 1):
        chooses(choose_clues, str(clues), clues, nudge="Ask with input(), and return that number.")
    chooses(choose_clues, "5", 5, mistakes={3: BOTH_ENDS})
    chooses(choose_clues, "0", 0, mistakes={3: f"{ZERO} Check for <= at this end, too."})


@exercise("choose_clues", points=1)
def test_text_for_clues(choose_clues):
    """Text, or nothing at all, gives 3."""
    chooses(choose_clues, "2", 2)
    mistakes = {
        ValueError: UNCAUGHT,
        TypeError: NONE_COMPARED,
        None: "When there is no number, return 3 in its place.",
        "waiting": "Ask only once. After a typo, return 3.",
    }
    for text in ("some", "", "2.5", "²"):
        chooses(choose_clues, text, 3, mistakes=mistakes)


@exercise("choose_clues", points=1)
def test_too_many_clues(choose_clues):
    """A number outside 0 to 5 gives 3."""
    chooses(choose_clues, "2", 2)
    for text in ("6", "-1", "40"):
        chooses(choose_clues, text, 3, nudge="Only 0 to 5 are allowed. Test both ends.")


@exercise("name_the_typo", stretch=True)
def test_kinds_of_typo(name_the_typo):
    """It tells whole numbers, decimals, empty lines and text apart."""
    for text in ("57", " 8 ", "-3", "0"):
        mistakes = {"decimal": "float() can read whole numbers too. Let int() go first."}
        nudge = "It always arrives as text. To see what it spells, give it to int() under a try."
        expect(name_the_typo, text, returns="whole", mistakes=mistakes, nudge=nudge)
    for text in ("7.25", "-0.5"):
        expect(name_the_typo, text, returns="decimal", nudge="float() can read this.")
    expect(name_the_typo, "6.0", returns="decimal", nudge="It has a point, so int() can't read it.")
    for text in ("", "   "):
        expect(
            name_the_typo, text, returns="empty", nudge="Strip the spaces, then see what's left."
        )
    for text in ("ten", "no.", "4.5.6", "²"):
        mistakes = {"decimal": "A dot does not make it a number. Can float() read it?"}
        expect(name_the_typo, text, returns="text", mistakes=mistakes)
