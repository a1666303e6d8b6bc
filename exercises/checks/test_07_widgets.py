"""Checks for worksheet 07. They type in the learner's boxes and click their buttons."""

import re

import pytest

from guessing.checking import exercise
from guessing.checking.offstage import offstage
from guessing.checking.widgets import App, numbers_in

HINTS = {
    "make_give_up": [
        "Look at the `on_click` line. Does it hand `reveal` over, or call it?",
        "Brackets call a function straight away. `on_click` wants only the function's name.",
        "A click calls the handler with one argument, the button. Is there room for it in "
        "`def reveal():`?",
    ],
    "make_miss_counter": [
        "Click the button, then look in View ▸ Show Log Console. You met that error in the lesson.",
        "`misses += 1` gives `misses` a value, so Python takes it to be local. One line at "
        "the top of the handler says otherwise.",
        "To start each counter afresh, set `misses = 0` inside `make_miss_counter`. That function "
        "then needs its own `global` line.",
    ],
    "make_button_game": [
        "Grow it in steps. First make the three widgets and return them in a VBox. Then add a "
        "handler that only says too low, too high or correct.",
        "Keep the attempts left in a global. Set it to `attempts` in the outer function. Take 1 "
        "from it in the handler. Both need a `global` line.",
        "In the handler: read the box, empty it, return early if `guess_in` gave None, count "
        "the attempt. Then: a win? The last attempt? Otherwise, a hint.",
    ],
    "make_range_helper": [
        "What must be remembered between clicks? Two numbers. One line can name both:\n"
        "    global lowest, highest",
        "A low guess moves `lowest` to `guess + 1`. What does a high guess do? And a right one?",
        "Before you move anything, leave the handler if the guess is None, or is not between "
        "`lowest` and `highest`.",
    ],
    "make_replay_game": [
        "Two buttons need two handlers, and two different variable names.",
        "The secret changes during play, so keep it in a global. `next_secret()`, with brackets, "
        "gives a new one.",
        "In the New game handler, `button` is the New game button. Use the Guess button's own name "
        "to set its `.disabled` to False.",
    ],
}


@pytest.fixture(autouse=True)
def nothing_reaches_the_page():
    with offstage():
        yield


@exercise("make_give_up", points=2)
def test_reveals_on_a_click(make_give_up):
    """The secret appears after a click, and not before."""
    for secret in (37, 86):
        app = App(make_give_up, secret)
        if secret in app.numbers:
            app.fail(
                "The secret is on show before any click.",
                "Only the button should call your handler. Do you call it yourself somewhere?",
            )
        app.click()
        if secret not in app.numbers:
            app.fail(
                f"The secret, {secret}, should be on show now.",
                "The handler has to put the secret into the label's .value.",
            )


def expect_count(app, count, nudge):
    if count not in numbers_in(app.reply):
        app.fail(f"It should show {count} now.", nudge)


def count_to(app, last):
    expect_count(app, 0, "Before any click, there are no misses.")
    app.click()
    expect_count(app, 1, "Add 1 first, then put the new total into the label's .value.")
    for count in range(2, last + 1):
        app.click()
        expect_count(app, count, "Is the count set back to 0 on every click? It has to last.")


@exercise("make_miss_counter", points=1)
def test_counts_clicks(make_miss_counter):
    """Each click adds one."""
    count_to(App(make_miss_counter), 4)


@exercise("make_miss_counter", points=1)
def test_new_counter_starts_afresh(make_miss_counter):
    """A second counter starts from 0 again."""
    count_to(App(make_miss_counter), 3)
    second = App(make_miss_counter)
    second.click()
    nudge = (
        "This was a second counter, and it carried on from my first. Set the count back to 0 "
        "inside make_miss_counter, which needs a `global` line of its own for that."
    )
    expect_count(second, 1, nudge)


def results_in(text):
    """Which of the three results a message gives."""
    text = re.sub(r"(not|n't|the) correct", "", " ".join(text.lower().split()))
    found = set(re.findall(r"\btoo (?:low|high)\b", text))
    return found or set(re.findall(r"\bcorrect", text))


def expect_result(app, guess, wanted, nudge="", button=""):
    found = results_in(app.enter(guess, button))
    if found == {wanted}:
        return
    if not app.reply:
        nudge = "To change a label, set its .value, as in `message.value = ...`."
    elif not nudge and found | {wanted} == {"too low", "too high"}:
        nudge = "Is your < the wrong way round? And are both of its sides numbers, not text?"
    elif not nudge and not found:
        nudge = (
            "Those very words must be in it. If your game took my guess for a typo, "
            "read box.value inside the handler, before you empty the box."
        )
    app.fail(f'That message should say "{wanted}".', nudge)


def is_open(app, button=""):
    return app.can_click(button) and not app.box.disabled


def expect_open(app, nudge):
    if not is_open(app):
        app.fail("The game has switched itself off, but I should still have an attempt.", nudge)


def expect_over(app, why, nudge="Set the button's .disabled to True.", button=""):
    if is_open(app, button):
        app.fail(f"{why}, but I can still guess.", nudge)


@exercise("make_button_game", points=1)
def test_answers_guesses(make_button_game):
    """Guesses are answered, the box is emptied, and a win ends the game."""
    for secret in (37, 86):
        app = App(make_button_game, secret, 7)
        for guess, wanted in ((9, "too low"), (100, "too high")):
            expect_result(app, guess, wanted)
            if app.box.value:
                app.fail("My guess is still in the box.", 'Once you have read it, set it to "".')
        expect_result(app, secret, "correct")
        expect_over(app, "I have won")


def miss(app, times):
    for guess in (20, 90, 25, 80, 30, 70, 35, 65)[:times]:
        expect_open(app, "Count from the `attempts` parameter, and take only 1 for each guess.")
        app.enter(guess)


@exercise("make_button_game", points=1)
def test_attempts_run_out(make_button_game):
    """The game allows just its attempts, and then shows the secret."""
    for secret, attempts in ((57, 2), (48, 8)):
        app = App(make_button_game.given(), secret, attempts)
        miss(app, attempts)
        nudge = (
            "Count down from the `attempts` parameter. At 0, set the button's .disabled to True."
        )
        expect_over(app, f"I have used all {attempts} attempts", nudge)
        if secret not in app.numbers:
            app.fail(f"I lost, so the message should show the secret, {secret}.")
    app = App(make_button_game.given(), 57, 2)
    miss(app, 1)
    expect_result(app, 57, "correct", "A right last guess wins. Look for a win before a loss.")


@exercise("make_button_game", points=1)
def test_typos_are_free(make_button_game):
    """Text, an empty box and numbers out of range cost no attempt."""
    app = App(make_button_game, 57, 2)
    if not results_in(app.enter(20)) & {"too low", "too high"}:
        app.fail('That message should say "too low".')
    empties_the_box = not app.box.value  # if not, another check has said so
    for typo in ("banana", "", "101", "0"):
        app.enter(typo)
        expect_open(app, "That was not a proper guess. Leave the handler before you count it.")
        if empties_the_box and app.box.value:
            app.fail("What I typed is still in the box.", "Empty it before any early return.")
    expect_result(app, 57, "correct", "Only one of my tries was a proper miss. The rest are free.")


def expect_range(app, lowest, highest, nudge):
    if not {lowest, highest} <= app.numbers:
        app.fail(f"It should show {lowest} and {highest} now.", nudge)


def narrow(app, guess, lowest, highest):
    app.enter(guess)
    moved = lowest if guess < lowest else highest
    if not app.reply:
        nudge = "After you change the numbers, put them into the label's .value again."
    elif moved in app.numbers:
        nudge = "The other end should stay where it was. Keep both ends in globals."
    elif guess in app.numbers:
        nudge = f"{guess} was wrong, so it is ruled out as well. Go one past it."
    else:
        nudge = "A low guess moves the lower end up. A high guess moves the upper end down."
    expect_range(app, lowest, highest, nudge)
    if not app.reply:
        app.fail("The range should have changed.", nudge)


@exercise("make_range_helper", points=1)
def test_range_narrows(make_range_helper):
    """Each miss moves one end of the range."""
    app = App(make_range_helper, 57)
    expect_range(app, 1, 100, "Show the whole range before the first guess.")
    narrow(app, 20, 21, 100)
    narrow(app, 90, 21, 89)
    narrow(app, 50, 51, 89)
    for guess, lowest, highest in ((51, 52, 89), (89, 52, 88)):
        app.enter(guess)
        nudge = f"{guess} was still possible, so a miss there rules it out. Is a < really a <=?"
        expect_range(app, lowest, highest, nudge)


@exercise("make_range_helper", points=1)
def test_useless_guesses_change_nothing(make_range_helper):
    """A typo, or a guess that was ruled out already, leaves the range alone."""
    app = App(make_range_helper, 73)
    narrow(app, 40, 41, 100)
    narrow(app, 85, 41, 84)
    nudge = "That guess was ruled out already, so it must not move either end."
    for guess, widened in ((15, 16), (95, 94)):
        app.enter(guess)
        if widened in app.numbers:
            app.fail("The range should still be 41 to 84.", nudge)
    app.enter("banana")
    app.enter(70)
    expect_range(app, 71, 84, "A useless guess must not move either end.")


@exercise("make_range_helper", points=1)
def test_right_guess_closes_the_range(make_range_helper):
    """A right guess leaves only the secret."""
    app = App(make_range_helper, 64)
    narrow(app, 25, 26, 100)
    narrow(app, 80, 26, 79)
    shown = numbers_in(app.enter(64))
    if 64 not in shown or shown & {26, 63, 65, 79}:
        app.fail(
            "I found the secret, so the range should be 64 to 64.",
            "A right guess is a third case. It moves both ends to the guess.",
        )


def replay_game(make_replay_game):
    secrets = iter([37, 86, 12])

    def next_secret():
        return next(secrets, 50)

    return App(make_replay_game, next_secret)


@exercise("make_replay_game", stretch=True)
def test_first_game(make_replay_game):
    """The first game uses the first secret."""
    app = replay_game(make_replay_game)
    nudge = "My first secret was 37. Call next_secret() once for each game, and keep what it gives."
    for guess, wanted in ((36, "too low"), (38, "too high"), (37, "correct")):
        expect_result(app, guess, wanted, nudge, "Guess")
    expect_over(app, "I have won", button="Guess")


@exercise("make_replay_game", stretch=True)
def test_new_game(make_replay_game):
    """New game brings the next secret, after a win or in mid-game."""
    app = replay_game(make_replay_game)
    app.enter(37, "Guess")
    for secret, guess, wanted in ((86, 85, "too low"), (12, 13, "too high")):
        app.click("New game")
        if not is_open(app, "Guess"):
            app.fail(
                "A new game has begun, but I can't guess.",
                "Switch the Guess button back on, by its own name: "
                "in this handler, `button` is the New game button.",
            )
        nudge = f"The next secret was {secret}. Does New game store it in a global?"
        expect_result(app, guess, wanted, nudge, "Guess")
    expect_result(app, 12, "correct", nudge, "Guess")
