"""The range, the attempts and the levels."""

from dataclasses import dataclass
from random import Random

LARGEST = 10**15  # a browser still counts exactly this far


@dataclass(frozen=True)
class Rules:
    """One way to play. `attempts=None` means no limit."""

    low: int = 1
    high: int = 100
    attempts: int | None = 7
    attempts_in_a_pair: int | None = None  # when it differs from `attempts`
    tells_parity: bool = False
    carries_over: bool = False

    def __post_init__(self) -> None:
        for end in (self.low, self.high):
            if type(end) is not int:
                raise ValueError(f"The ends of the range must be whole numbers, not {end!r}.")
            if abs(end) > LARGEST:
                raise ValueError(f"The range must lie between -{LARGEST:,} and {LARGEST:,}.")
        if self.low > self.high:
            raise ValueError(
                f"The lowest number ({self.low}) can't be above the highest ({self.high})."
            )
        if self.attempts is not None and (type(self.attempts) is not int or self.attempts < 1):
            raise ValueError(f"Attempts must be a whole number, at least 1, not {self.attempts!r}.")

    def attempts_each(self, players: int) -> int | None:
        """How many attempts each player starts with."""
        if players == 2 and self.attempts_in_a_pair:
            return self.attempts_in_a_pair
        return self.attempts

    def pick_secret(self, dice: Random) -> int:
        """A random secret; both ends of the range can come up."""
        return dice.randint(self.low, self.high)


LEVELS = {
    "classic": Rules(),
    "easy": Rules(1, 100, 10, 8, carries_over=True),
    "medium": Rules(1, 150, 8, 6, tells_parity=True, carries_over=True),
    "hard": Rules(1, 200, 6, 4, tells_parity=True, carries_over=True),
}


def choose_rules(
    level: str = "classic",
    low: int | None = None,
    high: int | None = None,
    attempts: int | None = None,
) -> Rules:
    """A level's rules, with any of its numbers changed."""
    if str(level).lower() not in LEVELS:
        raise ValueError(f"There is no level called {level!r}. Choose from {', '.join(LEVELS)}.")
    usual = LEVELS[level.lower()]
    return Rules(
        usual.low if low is None else low,
        usual.high if high is None else high,
        usual.attempts if attempts is None else attempts,
        usual.attempts_in_a_pair if attempts is None else None,
        usual.tells_parity,
        usual.carries_over,
    )
