"""Checks and hints for worksheet 00."""

from guessing.checking import exercise, fail

HINTS = {
    "prize_money": [
        "Start with the money that Ada lost. She missed 4 times, and each miss cost 35.",
        "What she lost is `cost * misses`. What is left of the pot after that?",
        "Fill in the gap with the sign that takes away:\n\n    prize_money = pot __ cost * misses",
    ],
}

MISTAKES = {
    465: "That takes off only one miss. Ada missed 4 times.",
    140: "That is how much Ada lost. How much of the pot is left?",
    640: "That is more than the pot held! Misses take money away.",
    1860: "That subtracts first and multiplies afterwards. Do you need those brackets?",
    461: "The cost and the misses need multiplying, with `*`.",
    469: "The cost and the misses need multiplying, with `*`.",
    -360: "The subtraction is back to front. Start with the pot.",
}


@exercise("prize_money", points=1)
def test_what_is_left_of_the_pot(prize_money):
    """Four misses at 35 each are taken from a pot of 500."""
    if prize_money is ...:
        fail("prize_money is still the three dots. Put your sum in their place, then run the cell.")
    if prize_money is None:
        fail("prize_money holds nothing. `print` only shows a value: put just the sum after the =.")
    if isinstance(prize_money, str):
        fail(
            f'prize_money is the text "{prize_money[:60]}", but it should be a number.',
            "Take the quote marks away, and Python will do the sum.",
        )
    if not isinstance(prize_money, int | float):
        fail("prize_money should be one number. Is there a stray comma or bracket in your sum?")
    if prize_money != 360:
        fail(
            f"prize_money is {prize_money}, which is not what Ada takes home.",
            MISTAKES.get(prize_money, "Start with 500 in the pot, and take off 35 four times."),
        )
