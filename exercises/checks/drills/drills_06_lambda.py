"""Checks for the drills in lesson 06."""

from guessing.checking import dice, exercise, expect, fail, is_lambda, same, show

HINTS = {
    "hint_shown": ["Is `3 < 3` true? If not, move on to what follows the first `else`."],
    "twice_result": ["`change` is the lambda. Work out the inner call, `change(2)`, first."],
    "hours_as_minutes": ["Start with `hours_as_minutes = lambda hours:`. There is no `return`."],
    "miss_size": [
        "A lambda returns the value of its expression. What is the value of a `print(...)`?"
    ],
    "todays_judge": ["Brackets call a function now. Without them, you get the function itself."],
    "is_final_attempt": ["A comparison is already `True` or `False`, so you need no `if`."],
    "bus_ticket_price": [
        "Three results need two tests: `a if test else b if test else c`. Test for the "
        "youngest first."
    ],
    "amount_saved": ["`offer(price)` is the new price. Take it away from the old one."],
}


def must_be_a_lambda(answer, name):
    if not is_lambda(answer):
        fail(f"{name} should be a lambda. Start it like this:", f"    {name} = lambda ...")


@exercise("hint_shown")
def test_hint_shown(hint_shown):
    """It is the word that is printed."""
    if not same(hint_shown, "warm"):
        fail(
            f"{show(hint_shown)} is not it.",
            "Python tries the tests from left to right, and uses the first that is true.",
        )


@exercise("twice_result")
def test_twice_result(twice_result):
    """It is the number that is printed."""
    if not same(twice_result, 18):
        fail(
            f"{show(twice_result)} is not it.",
            "The lambda is called two times. The second call gets the result of the first.",
        )


@exercise("hours_as_minutes")
def test_hours_as_minutes(hours_as_minutes):
    """It is a lambda that turns hours into minutes."""
    must_be_a_lambda(hours_as_minutes, "hours_as_minutes")
    for hours in (2, dice().randint(3, 999)):
        expect(hours_as_minutes, hours, returns=hours * 60)


@exercise("miss_size")
def test_miss_size(miss_size):
    """It returns how far the guess is from the secret."""
    expect(miss_size, 30, 42, returns=12)
    secret, gap = dice().randint(1, 50), dice().randint(1, 50)
    expect(miss_size, secret + gap, secret, returns=gap)


@exercise("todays_judge")
def test_todays_judge(todays_judge):
    """It holds a function that judges a guess."""
    if not callable(todays_judge):
        fail(f"todays_judge holds {show(todays_judge)}, which is not a function.")
    guess, secret = dice().sample(range(1, 101), 2)
    expect(todays_judge, guess, secret, returns="no")
    expect(todays_judge, secret, secret, returns="yes")


@exercise("is_final_attempt")
def test_is_final_attempt(is_final_attempt):
    """It is a lambda that says whether the attempt is the last."""
    must_be_a_lambda(is_final_attempt, "is_final_attempt")
    for limit in (7, dice().randint(8, 99)):
        expect(is_final_attempt, limit, limit, returns=True)
        expect(is_final_attempt, limit - 1, limit, returns=False)


@exercise("bus_ticket_price")
def test_bus_ticket_price(bus_ticket_price):
    """It is a lambda that picks one of three prices."""
    must_be_a_lambda(bus_ticket_price, "bus_ticket_price")
    for price, ages in [(0, range(5)), (1, range(5, 16)), (3, range(16, 100))]:
        for age in (ages[0], ages[-1], dice().choice(ages)):
            expect(bus_ticket_price, age, returns=price)


@exercise("amount_saved")
def test_amount_saved(amount_saved):
    """It returns the old price minus the new one."""
    for saving in dice().sample(range(1, 50), 2):

        def offer(price, saving=saving):
            return price - saving

        offer.__name__ = f"take_off_{saving}"
        expect(amount_saved, dice().randint(100, 999), offer, returns=saving)
