"""A match, against a plain model of the rules."""

from random import Random

import pytest
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

from guessing.game.guesses import BadGuess
from guessing.game.match import Match
from guessing.game.rules import LEVELS

# The top of the range, the attempts alone, and the attempts each in a pair.
TABLE = {"classic": (100, 7, 7), "easy": (100, 10, 8), "medium": (150, 8, 6), "hard": (200, 6, 4)}
levels = st.sampled_from(list(TABLE))
line_ups = st.sampled_from([["You"], ["Ada", "Bo"], ["Cy", "Bo"]])


class Matches(RuleBasedStateMachine):
    @initialize(level=levels, names=line_ups)
    def begin(self, level, names):
        self.match, self.history = Match(LEVELS[level], Random(0), names), {}
        self.deal(level, names)

    def deal(self, level, names):
        if names != list(self.history):
            self.history = dict.fromkeys(names, "")
            self.carried = dict.fromkeys(names, 0)
        usual = TABLE[level][len(names)]
        self.left = {name: usual + self.carried[name] * (level != "classic") for name in names}
        self.level, self.queue = level, list(names)
        assert 1 <= self.match.round.secret <= TABLE[level][0] == self.match.round.rules.high

    def settle(self, winner):
        for name in self.history:
            self.history[name] += "W" if name == winner else "-"
            self.carried[name] = self.left[name] * (name == winner and self.level != "classic")
        self.queue = []

    @precondition(lambda self: self.queue)
    @rule(misses=st.integers(0, 12), then_win=st.booleans())
    def guess(self, misses, then_win):
        secret = self.match.round.secret
        for guess in [secret % 100 + 1] * misses + [secret] * then_win:
            if not self.queue:
                break
            player = self.queue.pop(0)
            assert self.match.guess(str(guess)).player == player
            self.left[player] -= 1
            self.queue += [player] * bool(self.left[player])
            if guess == secret or not self.queue:
                self.settle(player if guess == secret else None)

    @precondition(lambda self: self.queue)
    @rule(text=st.sampled_from(["", "x", "0", "201", "4.5"]))
    def mistype(self, text):
        with pytest.raises(BadGuess):
            self.match.guess(text)

    @rule(level=levels, names=st.none() | line_ups)
    def next_round(self, level, names):
        if self.queue and self.match.round.turns:
            self.settle(None)
        names = names or list(self.history)
        self.match = self.match.carry_on(LEVELS[level], names)
        self.deal(level, names)

    @invariant()
    def agrees(self):
        round = self.match.round
        assert round.is_over == (not self.queue)
        assert round.lowest <= round.secret <= round.highest
        for player in self.match.players:
            runs = [len(run) for run in self.history[player.name].split("-")]
            assert (player.wins, player.streak, player.best_streak) == (
                sum(runs),
                runs[-1],
                max(runs),
            )
            assert round.left(player.name) == self.left[player.name]


TestMatches = Matches.TestCase


def test_a_win_on_the_very_last_attempt_extends_the_streak():
    match = Match(LEVELS["hard"], Random(0))
    for _ in range(2):
        for guess in [match.round.secret % 200 + 1] * 5 + [match.round.secret]:
            match.guess(str(guess))
        match.new_round(LEVELS["hard"])
    assert (match.players[0].streak, match.round.allowed) == (2, {"You": 6})
