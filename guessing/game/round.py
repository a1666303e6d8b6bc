"""One secret, and the players who take turns at it."""

from dataclasses import dataclass

from guessing.game.guesses import Verdict, compare, read_guess
from guessing.game.rules import Rules


@dataclass(frozen=True)
class Turn:
    """One guess that counted."""

    player: str
    guess: int
    verdict: Verdict


class Round:
    """`allowed` gives each player's attempts, in the order of play."""

    def __init__(self, rules: Rules, secret: int, allowed: dict[str, int | None]) -> None:
        self.rules = rules
        self.secret = secret
        self.allowed = allowed
        self.used = dict.fromkeys(allowed, 0)
        self.turns: list[Turn] = []
        self.winner: str | None = None
        self.lowest, self.highest = rules.low, rules.high  # where the secret can still be

    def left(self, player: str) -> int | None:
        """The player's attempts left, or None when there is no limit."""
        allowed = self.allowed[player]
        return None if allowed is None else allowed - self.used[player]

    @property
    def still_in(self) -> list[str]:
        """The players who have an attempt left."""
        return [player for player in self.allowed if self.left(player) != 0]

    @property
    def is_over(self) -> bool:
        return self.winner is not None or not self.still_in

    @property
    def player(self) -> str:
        """Whose turn it is: of those still in, the first with the fewest guesses."""
        return min(self.still_in, key=lambda player: self.used[player])

    def guess(self, text: str) -> Turn:
        """Take a turn. A BadGuess changes nothing."""
        if self.is_over:
            raise RuntimeError("This round is over.")
        guess = read_guess(text, self.rules)
        turn = Turn(self.player, guess, compare(guess, self.secret))
        self.turns.append(turn)
        self.used[turn.player] += 1
        if turn.verdict == "low":
            self.lowest = max(self.lowest, guess + 1)
        elif turn.verdict == "high":
            self.highest = min(self.highest, guess - 1)
        else:
            self.winner = turn.player
            self.lowest = self.highest = guess
        return turn
