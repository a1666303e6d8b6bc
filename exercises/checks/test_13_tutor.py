"""Checks for worksheet 13. Here an answer's tkinter is a stand-in, so no screen is needed."""

import re
from collections import namedtuple

from guessing.checking import exercise, expect, fail, try_call
from guessing.referee.claims import mask, says
from guessing.running.explain import quote, what_went_wrong
from guessing.running.run import Run
from guessing.running.tk_stand_in import Misc, Window

HINTS = {
    "take_away": [
        "Follow `take_away(2, 7)` on paper. What are `a` and `b` after each line?",
        "After `b = a`, no variable holds the 7 any more. The two must change at the same moment.",
        "Replace the two lines with one: two names on the left of `=`, and two on the right.",
    ],
    "work_out": [
        "There are two jobs: turn `left` and `right` into numbers, then do what `sign` says.",
        "Put both calls of `int` inside one `try`. In `except ValueError:`, return `None`.",
        'Then one `if` for each sign:\n    if sign == "+":\n        return first + second',
    ],
    "Ed": [
        "Write `new_problem` first, and run the window a few times to see its sums. Draw two "
        'digits with `randint`, and the sign with `choice(["+", "-"])`.',
        "If the sign is minus and the first digit is the smaller, swap them. Only then work out "
        "the answer, and keep it in `self.answer` for `evaluate`.",
        "To show the sum, empty the box and then insert an f-string:\n"
        "    self.problem_entry.delete(0, tk.END)",
        "`evaluate` is much like `reply` in your Game: read, clear, `try` the `int`, compare. "
        "Only the right answer leads to `self.new_problem()`.",
    ],
    "make_division": [
        "Most pairs of numbers don't divide exactly. Which two numbers here are from 1 to 9?",
        "Work backwards: draw the answer first.",
        "Draw the answer and the number to divide by. Multiply them to get the first number.",
    ],
}


@exercise("take_away", points=0)
def test_right_order_is_kept(take_away):
    """Numbers that are already in order stay so."""
    for a, b in [(7, 2), (4, 4), (9, 0)]:
        swapped = {f"{b} - {a} =": "These were in the right order. Swap only when a is smaller."}
        expect(take_away, a, b, returns=f"{a} - {b} =", mistakes=swapped)


@exercise("take_away", points=2)
def test_wrong_order_is_swapped(take_away):
    """The larger number is moved to the front."""
    for a, b in [(2, 7), (0, 9), (5, 6), (8, 13)]:
        mistakes = {
            f"{a} - {a} =": f"The {b} is lost: b is overwritten before it has been copied.",
            f"{b} - {b} =": f"Now the {a} is lost instead. Both must move at once, in one line.",
            f"{a} - {b} =": "Nothing moved. After the =, the names go the other way round.",
        }
        expect(take_away, a, b, returns=f"{b} - {a} =", mistakes=mistakes)


def without_eval(work_out):
    used = []

    def spy(*args):
        used.append(args)

    work_out = work_out.given(eval=spy, exec=spy)
    for sign in "+-*":
        try_call(work_out, "6", sign, "3")
    if used:
        fail("work_out still uses eval or exec. Use int, and an if for each sign.")
    return work_out


@exercise("work_out", points=1)
def test_three_signs(work_out):
    """It adds, subtracts and multiplies, with no eval."""
    work_out = without_eval(work_out)
    for a, b in [(8, 3), (4, 15), (-2, 6), (5, 0)]:
        mistakes = {
            f"{a}{b}": "+ joins text end to end. Turn both into numbers first.",
            None: "Those are whole numbers, and that sign is allowed. int() can read them.",
        }
        if a < 0:
            mistakes[None] = "Negative numbers are allowed. isdigit turns them away; try int()."
        mistakes[a + b] = "It added. Does your test for + let the other signs in too?"
        for sign, result in [("+", a + b), ("-", a - b), ("*", a * b)]:
            expect(work_out, str(a), sign, str(b), returns=result, mistakes=mistakes)


@exercise("work_out", points=1)
def test_everything_else_is_refused(work_out):
    """Anything but two whole numbers and a known sign gives None."""
    work_out = without_eval(work_out)
    expect(work_out, "6", "+", "3", returns=9)
    catch = {ValueError: "Catch this with try and except, and return None."}
    for left, right in [("six", "3"), ("6", ""), ("6", "1+2"), ("2.5", "3")]:
        nudge = "One of those is not a whole number."
        expect(work_out, left, "+", right, returns=None, mistakes=catch, nudge=nudge)
    for sign in ("/", "**", "plus", ""):
        nudge = "Only +, - and * are allowed. Does an else let other signs through?"
        expect(work_out, "6", sign, "3", returns=None, nudge=nudge)


NUDGES = {
    "has no attribute": "Check the spelling. Is that attribute set, with self., before it is used?",
    "invalid literal": "int() can't read that. Catch the ValueError, open a pop-up, and return.",
    "local variable": "It has no value here. Is a self. missing, or a return after a pop-up?",
    "is not defined": "Check the spelling. To share a value between methods, keep it on self.",
    "choice() takes": "choice takes one list, so the signs go inside square brackets.",
    "argument: 'string'": "insert needs a position and then the text: .insert(0, text).",
}
PRAISE = r"\b(?:correct|right|well done|good job|great|super|yes|excellent|brilliant)\b"
BLAME = r"\b(?:wrong|incorrect|not|nope|sorry|try again|another go)\b|n't"
Problem = namedtuple("Problem", "first sign second")


def answer_to(problem):
    return problem.first + problem.second * (1 if problem.sign == "+" else -1)


def tone(message):
    """None when the wording is mixed or unknown, which never costs marks."""
    kinds = {(True, False): "praise", (False, True): "blame"}
    return kinds.get((says(PRAISE, message), says(BLAME, message)))


class Pupil:
    """Sits at a learner's Ed, and keeps the story of the latest problem for the feedback."""

    def __init__(self, Ed):
        self.story = ["I opened the window."]
        if not (isinstance(Ed, type) and issubclass(Ed, Misc)):
            fail("Ed is not a window. Its class line needs the parent, (tk.Tk).")
        self.window = self.do(lambda: Window.open(Ed))
        self.ed = self.window.widget
        entries, buttons = self.window.find("Entry"), self.window.find("Button")
        if len(entries) != 2 or not buttons:
            self.fail("I need two entries and a button. Put make_widgets back as it was given.")
        self.problem_entry, self.answer_entry = entries
        self.button = buttons[0]

    def do(self, action):
        run = Run().call(action)
        if run.ending != "finished":
            known = [nudge for words, nudge in NUDGES.items() if words in str(run.error)]
            self.fail(what_went_wrong(run, known[0] if known else ""))
        return run.value

    def read(self):
        text = self.problem_entry.text
        self.story = [f'The problem entry showed "{text}".']
        found = re.fullmatch(r"\s*(\d+)\s*([-+])\s*(\d+)[\s=?]*", text)
        if len(re.findall(r"\d\s*[-+]", text)) > 1:
            self.fail("The problems are piling up. Delete the old one before you insert the new.")
        if "{" in text:
            self.fail("The curly brackets were not filled in. Is the f of the f-string missing?")
        if not found:
            self.fail("It should show a sum like 5 - 2 = and nothing else. Use .insert(0, text).")
        return Problem(int(found[1]), found[2], int(found[3]))

    def problems(self, count):
        problems = [self.read()]
        while len(problems) < count:
            self.ed.new_problem()
            problems.append(self.read())
        return problems

    def enter(self, text):
        """The pop-up's wording, with any numbers left out."""
        self.answer_entry.text = str(text)
        self.story.append(f'I typed "{text}", and clicked Enter.')
        popups = self.do(lambda: self.window.click(self.button))
        self.story += [f"    Pop-up: {each.message}" for each in popups]
        if not popups:
            self.fail("No pop-up opened. Open one with messagebox.showinfo(title, message).")
        if not popups[0].message:
            self.fail("The pop-up is empty. showinfo takes a title first, and then the message.")
        return mask("\n".join(each.message for each in popups))

    def miss(self, text):
        """Like enter, for an answer after which the problem must stay."""
        shown = self.problem_entry.text
        said = self.enter(text)
        if self.problem_entry.text != shown:
            self.fail("That was not right, but the problem changed. I should get another try.")
        return said

    def fail(self, *lines):
        fail(quote("\n".join(self.story)), *lines)


@exercise("Ed", points=1)
def test_problems_are_shown(Ed):
    """new_problem shows two random digits and a sign, like 5 - 2 =."""
    problems = Pupil(Ed).problems(100)
    numbers = {number for each in problems for number in (each.first, each.second)}
    if numbers != set(range(10)):
        fail(
            f"In 100 problems, the numbers went from {min(numbers)} to {max(numbers)}.",
            "Every digit from 0 to 9 should come up, and nothing else.",
        )


@exercise("Ed", points=1)
def test_never_negative(Ed):
    """There are subtractions, and the larger digit always comes first."""
    subtractions = [each for each in Pupil(Ed).problems(100) if each.sign == "-"]
    for first, _, second in subtractions:
        if first < second:
            fail(f"Ed set {first} - {second} =, which is below zero. Swap before you show it.")
    if not subtractions:
        fail("In 100 problems there was not one subtraction. Pick the sign with choice.")
    if all(each.first == each.second for each in subtractions):
        fail("Every subtraction had the same digit twice. Does your swap lose one?")


@exercise("Ed", points=1)
def test_fair_odds(Ed):
    """+ and - are equally likely, whatever the digits."""
    # The margins are over four standard deviations wide, so that fair code passes.
    problems = Pupil(Ed).problems(1000)
    subtractions = [each for each in problems if each.sign == "-"]
    if not 430 <= len(subtractions) <= 570:
        fail(
            f"Of 1000 problems, {len(subtractions)} were subtractions. It should be about 500.",
            "Choose the sign once, and keep it. Drawing again bends the odds; swapping doesn't.",
        )
    if all(each.first <= each.second for each in problems if each.sign == "+"):
        fail("The digits seem to decide the sign. Pick it by itself, with choice.")
    doubles = sum(each.first == each.second for each in subtractions)
    if not 0.03 < doubles / len(subtractions) < 0.22:
        fail(
            f"Of {len(subtractions)} subtractions, {doubles} had the same digit twice, like 4 - 4.",
            "It should be about one in ten. Draw both from 0 to 9, then swap both at once.",
        )


@exercise("Ed", points=1)
def test_right_answer(Ed):
    """A right answer gets a pop-up and a new problem."""
    pupil = Pupil(Ed)
    for _ in range(60):
        problem = pupil.read()
        story = pupil.story
        said = pupil.enter(answer_to(problem))
        # The same sum can come up again by chance, but not four times running.
        for _ in range(3):
            if pupil.read() == problem:
                pupil.enter(answer_to(problem))
        if pupil.read() == problem:
            nudge = "After the praise, call self.new_problem()."
            if said == pupil.enter(99):
                nudge = "Ed took it for wrong. Does he compare a number with a number, not text?"
                if answer_to(problem) == 0:
                    nudge = "Ed took it for wrong. Does he treat 0 as no answer at all?"
            pupil.enter(-answer_to(problem))
            if pupil.read() != problem:
                nudge = f"Ed wanted {-answer_to(problem)}. Work out the answer after the swap."
            pupil.story = story
            pupil.fail("That was right, but no new problem came.", nudge)


@exercise("Ed", points=1)
def test_wrong_answer(Ed):
    """A wrong answer gets its own pop-up and the same problem; the entry is always cleared."""
    pupil, alike, swapped = Pupil(Ed), [], []
    for error in (1, 2, 10, 1, 20, 3):
        answer = answer_to(pupil.read())
        to_wrong, to_right = pupil.miss(answer + error), pupil.enter(answer)
        alike.append(to_wrong == to_right)
        swapped.append(tone(to_wrong) == "praise" and tone(to_right) == "blame")
    if all(alike):
        pupil.fail("The wrong answer and the right one got the same message.")
    if all(swapped):
        pupil.fail("Ed praises the wrong answer, not the right one. Swap the two messages.")
    for text in (99, answer_to(pupil.read()), "banana"):
        pupil.enter(text)
        if left := pupil.answer_entry.text:
            pupil.fail(f'The answer entry still holds "{left}". Clear it as soon as it is read.')


@exercise("Ed", points=1)
def test_not_a_number(Ed):
    """Anything else gets its own pop-up and the same problem, and never reaches eval."""
    pupil, evaluated = Pupil(Ed), []

    def spy(text, *args):
        evaluated.append(text)
        return 0

    getattr(Ed.evaluate, "__globals__", {}).update(eval=spy, exec=spy)
    for typo in ("banana", "", "2.5", "{0.first}{0.sign}{0.second}"):
        problem = pupil.read()
        wrong = pupil.enter(99)
        if evaluated:
            pupil.fail("That went through eval, which runs anything. Use int and self.answer.")
        if pupil.miss(typo.format(problem)) == wrong:
            pupil.fail("That is not a whole number, so it needs a message of its own.")


def division(make_division):
    text = make_division()
    found = re.fullmatch(r"\s*(\d+)\s*[/÷]\s*(\d+)[\s=?]*", text) if isinstance(text, str) else None
    if not found:
        fail(f'make_division() gave back {text!r}. It should give back text like "42 / 6 =".')
    return int(found[1]), int(found[2])


@exercise("make_division", stretch=True)
def test_divisions_are_exact(make_division):
    """It divides by 1 to 9, and the answer is a whole number from 1 to 9."""
    for _ in range(60):
        total, divisor = division(make_division)
        gave = f"make_division() gave back {total} / {divisor} =."
        if not 1 <= divisor <= 9:
            fail(gave, "The number to divide by should be from 1 to 9.")
        if total % divisor:
            fail(gave, "That leaves a remainder. What if you chose the answer first?")
        if not 1 <= total // divisor <= 9:
            fail(gave, "Its answer should be from 1 to 9.")


@exercise("make_division", stretch=True)
def test_every_division_comes_up(make_division):
    """All 81 problems can come up."""
    seen = set()
    for _ in range(1500):
        seen.add(division(lambda: Run().call(make_division.function).value))
        if len(seen) == 81:
            return
    fail(f"In 1500 calls I saw only {len(seen)} of the 81 problems. Are both numbers random?")
