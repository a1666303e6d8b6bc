"""Checks and hints for the practice in lesson 07."""

from guessing.checking import App, dice, exercise, fail, numbers_in, same, show

HINTS = {
    "joined_boxes": ["A `Text` box always holds text. What does `+` do with two pieces of text?"],
    "attempts_after_clicks": ["`on_click` does not call `spend`. Each click calls it once."],
    "coins_printed": ["`lose_all` does not say `global`. Which `coins` does it set?"],
    "make_one_clue": ["Add one line to the handler. It sets the button's `disabled` attribute."],
    "make_doorbell": [
        "`message = ...` makes a new variable. Which attribute holds a label's text?"
    ],
    "make_name_badge": [
        "When does `name = box.value` run? What is in the box at that moment?",
        "Only the lines inside the handler run after a click.",
    ],
    "make_minutes_converter": [
        "Start from a copy of drill 6. It has the same three widgets.",
        "Use `int` on the box's value before you multiply. A label needs text, so use an f-string.",
    ],
    "make_attempt_meter": [
        "Keep the count in a global, with some other name than `attempts`.",
        "Both functions give the count a value, so both need a `global` line.",
    ],
}


def predicted(answer, right, rule):
    if not same(answer, right):
        fail(f"You said {show(answer)}, but that is not it.", rule)


@exercise("joined_boxes")
def test_joined_boxes(joined_boxes):
    """Two boxes' values are joined, not added."""
    predicted(joined_boxes, "23", "Is a box's value a number, or text? Text needs quote marks.")


@exercise("attempts_after_clicks")
def test_attempts_after_clicks(attempts_after_clicks):
    """The handler runs once for each click."""
    predicted(attempts_after_clicks, 5, "Follow the handler once for each click. Give a number.")


@exercise("coins_printed")
def test_coins_printed(coins_printed):
    """Only a function that says global changes the global."""
    predicted(coins_printed, 20, "Write down the global `coins` after each call. Give a number.")


@exercise("make_one_clue")
def test_one_clue(make_one_clue):
    """A click shows the clue and disables the button."""
    clue = f"It is more than {dice().randint(2, 90)}."
    app = App(make_one_clue, clue)
    if clue not in app.click():
        app.fail("The click should show the clue.")
    if app.can_click():
        app.fail("I can still click. The button should be disabled now.")


@exercise("make_doorbell")
def test_doorbell(make_doorbell):
    """A click shows the sound."""
    for sound in ("Ding dong!", "Bu" + "z" * dice().randint(2, 9)):
        app = App(make_doorbell, sound)
        if sound not in app.click():
            app.fail(f"The click should make the label show {show(sound)}.")


@exercise("make_name_badge")
def test_name_badge(make_name_badge):
    """The badge shows the name that is in the box at the click."""
    app = App(make_name_badge)
    for name in ("Ada", f"Robot {dice().randint(10, 999)}"):
        if name.lower() not in app.enter(name).lower():
            app.fail(f"The badge should show {name} now.")


@exercise("make_minutes_converter")
def test_minutes_converter(make_minutes_converter):
    """A click turns hours into minutes."""
    app = App(make_minutes_converter)
    for minutes in dice().sample(range(120, 1000, 60), 3):
        if minutes not in numbers_in(app.enter(minutes // 60)):
            app.fail(f"It should show {minutes} now.", "An hour is 60 minutes.")


@exercise("make_attempt_meter")
def test_attempt_meter(make_attempt_meter):
    """It counts down to 0, and then the button is disabled."""
    for attempts in (2, dice().randint(4, 9)):
        app = App(make_attempt_meter, attempts)
        for left in range(attempts, -1, -1):
            if left not in app.numbers:
                app.fail(f"It should show {left} now.")
            if left > 0:
                app.click()
        if app.can_click():
            app.fail("No attempts are left, so the button should be disabled.")
