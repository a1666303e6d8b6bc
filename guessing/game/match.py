"""Round after round: wins, streaks and carried attempts."""

import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

from guessing.game.round import Round, Turn
from guessing.game.rules import Rules

ALONE = ("You",)


@dataclass
class Player:
    name: str
    wins: int = 0
    streak: int = 0
    best_streak: int = 0
    carried: int = 0

    def win(self, carried: int) -> None:
        self.wins += 1
        self.streak += 1
        self.best_streak = max(self.best_streak, self.streak)
        self.carried = carried

    def lose(self) -> None:
        self.streak = 0
        self.carried = 0


def check_names(names: Sequence[str]) -> list[str]:
    """The names, tidied. Raises ValueError for an empty name or two that are the same."""
    if isinstance(names, str) or len(names) not in (1, 2):
        raise ValueError('Give one or two names in a list, like ["Ada", "Bo"].')
    tidy = [" ".join(unicodedata.normalize("NFC", str(name)).split()) for name in names]
    if not all(tidy):
        raise ValueError("A name can't be empty.")
    if len({name.casefold() for name in tidy}) < len(tidy):
        raise ValueError("The two players need different names.")
    return tidy


class Match:
    """The same players, for as many rounds as they like. The first round starts at once."""

    def __init__(self, rules: Rules, dice: Random, names: Sequence[str] = ALONE) -> None:
        self.players = [Player(name) for name in check_names(names)]
        self.dice = dice
        self.round = self._deal(rules)

    def new_round(self, rules: Rules) -> None:
        """Start again, at any level. Walking away after a guess counts as a loss."""
        if self.round.turns and not self.round.is_over:
            self._settle()
        self.round = self._deal(rules)

    def carry_on(self, rules: Rules, names: Sequence[str]) -> "Match":
        """The next round: of this match if the players are the same, else of a fresh one."""
        if check_names(names) != [player.name for player in self.players]:
            return Match(rules, self.dice, names)
        self.new_round(rules)
        return self

    def guess(self, text: str) -> Turn:
        """Take a turn, and keep the score if it ends the round."""
        turn = self.round.guess(text)
        if self.round.is_over:
            self._settle()
        return turn

    def _deal(self, rules: Rules) -> Round:
        each = rules.attempts_each(len(self.players))
        allowed = {
            player.name: each + player.carried if each and rules.carries_over else each
            for player in self.players
        }
        return Round(rules, rules.pick_secret(self.dice), allowed)

    def _settle(self) -> None:
        for player in self.players:
            if player.name == self.round.winner:
                unused = self.round.left(player.name) or 0
                player.win(carried=unused if self.round.rules.carries_over else 0)
            else:
                player.lose()
