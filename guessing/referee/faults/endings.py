"""Is what it says at the end of a round true?"""

from guessing.referee.claims import SCORING, counted_tries, mask, says, worded_lines
from guessing.referee.directions import direction
from guessing.referee.faults.winning import needs_a_win
from guessing.referee.findings import Finding, fault, fine, undecided
from guessing.referee.inquiry import Inquiry, times
from guessing.referee.table import Round

# Narrower than "sorry" or "game over", which a winner may rightly be told.
LOST = r"(?<!if )<lost>"
OVER = f"{LOST}|game over"
OTHER_COUNTS = rf"{SCORING}|wrong|incorrect|miss|fail|left|remain|spare|total|extra"


def wrong_ending(game: Inquiry) -> Finding:
    needs_a_win(game)
    secret = game.secret
    low, high = (game.play(secret, game.misses(secret, 1, above)) for above in (False, True))
    hints = set(filter(direction, worded_lines(low.reply) ^ worded_lines(high.reply)))
    losses, lost = set(), low
    if game.limit:
        lost = game.play(secret, game.misses(secret, game.limit))
        losses = {line for line in worded_lines("\n".join(lost.replies)) if says(LOST, line)}
    # The last attempt has a question of its own.
    for misses in range(min(2, max((game.limit or 3) - 1, 1))):
        won = game.play(secret, [*game.misses(secret, misses), secret])
        for lines, what in ((hints, "gave me a hint"), (losses, "told me that I lost")):
            if won.state == "over" and lines & worded_lines(won.reply):
                message = f"The secret was {secret}. I found it, but the game also {what}:"
                nudge = "Which lines still run after a win? Should one of them be in an if?"
                return fault("wrong-ending", message, won.run, nudge)
    if any(losses & worded_lines(reply) for reply in lost.replies[:-1]):
        message = "The game told me that I lost, and then asked for another guess:"
        return fault("wrong-ending", message, lost.run, "Should that line come after the loop?")
    for round in (each for each in game.long_rounds if each.state == "asking" and not each.redrawn):
        told = [at for at, reply in enumerate(round.replies) if says(OVER, mask(reply))]
        # Not in every reply, nor now and then, as when a new round begins with the same secret.
        if told and told[0] and told[1:] in ([], list(range(told[0] + 1, len(round.replies)))):
            typed = [round.run.typed[turn] for turn in round.guessed_at[: told[0] + 1]]
            message = "The game told me that I lost, and then asked for another guess:"
            run = game.attempt(round.secret, typed).run
            return fault("wrong-ending", message, run, "What ends the loop after that line?")
    return fine("wrong-ending", "A win gets no hint, and no word of a loss that I can read.")


def wrong_count(game: Inquiry) -> Finding:
    needs_a_win(game)
    secret, counts = game.secret, range(1, min(game.limit or 5, 5) + 1)
    wins = {n: game.play(secret, [*game.misses(secret, n - 1), secret]) for n in counts}
    # A win at once often has words of its own, and so may a quick one.
    told = [n for n, won in wins.items() if counts_in(won) and (n > 1 or len(wins) < 3)]
    errors = [{said - n for said in counts_in(wins[n])} for n in told]
    is_zero = errors == [{-1}] and told == [1]
    steady = set.intersection(*errors) if len(errors) > 1 or is_zero else set()
    if 0 in steady:
        return fine("wrong-count", "After a win, the count of guesses is right.")
    if steady and all(each.state == "over" for each in wins.values()):
        made = told[:2][-1]
        counted = made + min(steady, key=abs)
        message = f"I guessed {times(made)}, but the game counted {counted}:"
        nudge = "Where does the count start, and does the right guess add to it too?"
        return fault("wrong-count", message, wins[made].run, nudge)
    if any(errors):
        return undecided("wrong-count", "I can't tell what the number after a win counts.")
    return fine("wrong-count", "I saw no count of guesses that could be wrong.")


def counts_in(won: Round | str) -> set[int]:
    """The numbers that a win's reply gives as a count of guesses."""
    lines = (won if isinstance(won, str) else won.reply).split("\n")
    told = (line for line in lines if not says(OTHER_COUNTS, mask(line)))
    return {count for line in told for count in counted_tries(line)}
