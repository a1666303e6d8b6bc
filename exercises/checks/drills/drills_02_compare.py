"""Checks and hints for the drills in lesson 02."""

from guessing.checking import dice, exercise, expect, fail, show

HINTS = {
    "on_target": ["Is `42 <= 42`? Is `42 < 42`? Then `not` swaps that second answer."],
    "weather_word": ["Only the first true branch runs, even if a later one fits better."],
    "closeness_points": ["Each `if` starts a new chain, so Python tries all three tests."],
    "can_ride": ['Change the number and the comparison. Which one means "greater than or equal"?'],
    "is_weekend": ["Each side of `or` must be a whole question, with its own `==`."],
    "attempts_to_go": ["`print` talks to the person. Which word talks to the rest of the program?"],
    "is_off_the_end": ["Ask two whole questions. Must both be true, or is one enough?"],
    "bus_fare": [
        "Three prices need three branches: `if`, `elif` and `else`.",
        "Start with the youngest: `if age < 5:`.",
    ],
}


def expect_prediction(said, truth, nudge):
    """The truth is kept back, so that the learner can try again."""
    if str(said).strip() != str(truth):
        fail(f"You said {show(said)}, which is not right yet.", nudge)


@exercise("on_target")
def test_on_target(on_target):
    """You know what the code prints."""
    expect_prediction(
        on_target, True, "Work out each side of `and` by itself. The answer is True or False."
    )


@exercise("weather_word")
def test_weather_word(weather_word):
    """You know what the code prints."""
    expect_prediction(
        weather_word, "mild", "Try the tests from the top. Which is the first that is true?"
    )


@exercise("closeness_points")
def test_closeness_points(closeness_points):
    """You know what the code prints."""
    expect_prediction(closeness_points, 3, "Write down `points` after each `if`.")


@exercise("can_ride")
def test_can_ride(can_ride):
    """From 140 cm up, you can ride."""
    for height in (140, 141, dice().randint(142, 220)):
        expect(can_ride, height, returns=True, nudge="140 cm or taller can ride.")
    for height in (139, dice().randint(50, 138)):
        expect(can_ride, height, returns=False, nudge="Under 140 cm is too short.")


@exercise("is_weekend")
def test_is_weekend(is_weekend):
    """Only days 6 and 7 are the weekend."""
    for day, weekend in enumerate([False] * 5 + [True] * 2, start=1):
        expect(is_weekend, day, returns=weekend, nudge="Only days 6 and 7 are the weekend.")


@exercise("attempts_to_go")
def test_attempts_to_go(attempts_to_go):
    """The number is returned."""
    for used, left in [(2, 5), (7, 0), (dice().randint(1, 99), dice().randint(1, 99))]:
        expect(attempts_to_go, used + left, used, returns=left)


@exercise("is_off_the_end")
def test_is_off_the_end(is_off_the_end):
    """Only a guess outside the range is off the end."""
    for low, high in [(1, 100), (dice().randint(2, 99), dice().randint(101, 999))]:
        rule = f"Only a guess below {low} or above {high} is off the end."
        for guess in (low - 1, high + 1):
            expect(is_off_the_end, guess, low, high, returns=True, nudge=rule)
        for guess in (low + 1, low, high):
            expect(is_off_the_end, guess, low, high, returns=False, nudge=rule)


@exercise("bus_fare")
def test_bus_fare(bus_fare):
    """Each age pays the right price."""
    rule = "Under 5 pays 0, ages 5 to 15 pay 2, and anyone older pays 4."
    for fare, youngest, oldest in [(0, 0, 4), (2, 5, 15), (4, 16, 99)]:
        for age in (dice().randint(youngest, oldest), youngest, oldest):
            expect(bus_fare, age, returns=fare, nudge=rule)
