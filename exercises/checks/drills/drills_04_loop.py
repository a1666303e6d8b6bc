"""Checks for the drills in lesson 04."""

from guessing.checking import dice, exercise, expect, fail, same, show

HINTS = {
    "last_size": [
        "Write down `size` after each time round: 2, 4, ...",
        "16 is less than 20, so the body runs again.",
    ],
    "misses_shown": [
        "Write 1 to 7 in a row. Cross out each attempt that never reaches the `print`."
    ],
    "cinema_cost": ["A default goes in the `def` line, like `attempts=7`."],
    "add_up_to": ["Which number is never added? Does the body run when `number` equals `last`?"],
    "weeks_to_save": ["The test looks at `saved`. Which line changes it?"],
    "found_in_three": [
        "`return False` should wait until the loop is over. How far in should it start?"
    ],
    "ask_in_range": [
        "Start with `while True:`, and ask inside the loop.",
        "`return` leaves the loop too. Put it under an `if`.",
    ],
    "count_too_low": [
        "Start a count at 0, above the loop.",
        "In the loop: ask, return the count if the guess is right, and add 1 if it is too low.",
    ],
}


@exercise("last_size")
def test_last_size(last_size):
    """It is the number that is printed."""
    if not same(last_size, 32):
        fail(f"{show(last_size)} is not it.", "The loop ends only when `size < 20` is false.")


@exercise("misses_shown")
def test_misses_shown(misses_shown):
    """It is the number of lines that are printed."""
    if not same(misses_shown, 3):
        fail(
            f"{show(misses_shown)} is not it.",
            "`continue` skips the rest of one time round. `break` ends the loop at once.",
        )


@exercise("cinema_cost")
def test_cinema_cost(cinema_cost):
    """The price is 8, unless the call says otherwise."""
    tickets, price = dice().randint(2, 99), dice().randint(9, 99)
    rule = "A call that gives no price should use 8."
    expect(cinema_cost, tickets, returns=tickets * 8, nudge=rule, mistakes={TypeError: rule})
    expect(cinema_cost, tickets, keywords={"price": price}, returns=tickets * price)


@exercise("add_up_to")
def test_add_up_to(add_up_to):
    """It adds every number from 1 to the last."""
    for last in (4, 1, dice().randint(5, 200)):
        expect(add_up_to, last, returns=sum(range(last + 1)))


@exercise("weeks_to_save")
def test_weeks_to_save(weeks_to_save):
    """It counts the weeks until there is enough."""
    expect(weeks_to_save, 20, 6, returns=4)
    weeks, each_week = dice().randint(2, 50), dice().randint(2, 20)
    for spare in (0, each_week - 1):
        expect(weeks_to_save, weeks * each_week - spare, each_week, returns=weeks)


@exercise("found_in_three")
def test_found_in_three(found_in_three):
    """The player gets three guesses."""
    secret, *misses = dice().sample(range(1, 101), 4)
    expect(found_in_three, secret, typed=[*misses[:2], secret], returns=True)
    expect(found_in_three, secret, typed=[*misses, secret], returns=False)
    expect(found_in_three, secret, typed=[secret], returns=True)


@exercise("ask_in_range")
def test_ask_in_range(ask_in_range):
    """It returns the first guess that is from 1 to 100."""
    outside = dice().sample(range(102, 1000), dice().randint(2, 6))
    for typed in ([1], [0, 101, 100], [*outside, dice().randint(2, 99)]):
        expect(ask_in_range, typed=typed, returns=typed[-1], nudge="1 and 100 are both allowed.")


@exercise("count_too_low")
def test_count_too_low(count_too_low):
    """It counts the guesses that are below the secret."""
    expect(count_too_low, 42, typed=[10, 90, 30, 42], returns=2)
    expect(count_too_low, 42, typed=[42], returns=0)
    secret, lows = dice().randint(20, 80), dice().randint(3, 9)
    typed = [100, secret + 1, *dice().sample(range(1, secret), lows), secret]
    expect(count_too_low, secret, typed=typed, returns=lows)
