"""The guessing game inside a notebook."""

from collections.abc import Callable, Sequence
from functools import partial
from html import escape
from random import Random

import ipywidgets as widgets
from IPython.display import display

from guessing.cards import card
from guessing.game.guesses import BadGuess
from guessing.game.match import ALONE, Match
from guessing.game.round import Round
from guessing.game.rules import LEVELS, Rules, choose_rules
from guessing.play import wording
from guessing.play.form import Form, Panel, reply_line

TITLE = "Guess my number"
VERDICTS = {"low": "too low", "high": "too high", "correct": "✓ correct"}


def show_game(
    level: str = "classic",
    *,
    players: Sequence[str] = ALONE,
    low: int | None = None,
    high: int | None = None,
    attempts: int | None = None,
    seed: int | None = None,
    menu: bool = False,
) -> None:
    """Show the game. `players` takes two names; `menu=True` adds controls for players and level."""
    rules_for = partial(choose_rules, low=low, high=high, attempts=attempts)
    try:
        match = Match(rules_for(level), Random(seed), players)
    except ValueError as problem:
        card("I can't start that game", str(problem), "warn").show()
    else:
        display(GameWidget(match, Menu(level, match, rules_for) if menu else None))  # type: ignore[no-untyped-call]


class Menu:
    """The controls for the mode, the names and the level."""

    def __init__(self, level: str, match: Match, rules_for: Callable[[str], Rules]) -> None:
        names = [player.name for player in match.players]
        self.rules_for = rules_for
        self.mode = widgets.Dropdown(
            description="Players", options=[("one", 1), ("two", 2)], value=len(names)
        )
        self.level = widgets.Dropdown(
            description="Level", options=LEVELS.keys(), value=level.lower()
        )
        self.names = [
            widgets.Text(name, description=f"Name {number}")
            for number, name in enumerate(names if len(names) == 2 else ["", ""], 1)
        ]
        self.mode.observe(self._show_names, "value")
        self._show_names()

    def choice(self, *names: str) -> tuple[Rules, Sequence[str]]:
        return self.rules_for(self.level.value), names if self.mode.value == 2 else ALONE

    def _show_names(self, change: object = None) -> None:
        for field in self.names:
            field.layout.display = None if self.mode.value == 2 else "none"


class GameWidget(Panel):
    def __init__(self, match: Match, menu: Menu | None = None) -> None:
        self.match, self.menu = match, menu
        self.rules, self.board, self.reply = widgets.HTML(), widgets.HTML(), reply_line()
        self.form = Form([widgets.Text(description="Your guess")], "Guess", self.guess)
        self.restart = widgets.Button(description="New game").add_class("guessing-restart")
        self.restart.on_click(lambda button: self.new_game())
        parts = [self.rules, self.form, self.reply, self.board, self.restart]
        if menu:
            controls = [menu.mode, menu.level, *menu.names]
            self.settings = Form(controls, "Start", self.start, clears=False)
            parts.insert(0, self.settings.add_class("guessing-menu"))
        rules = " ".join(wording.rules_of(match.round))
        super().__init__(parts, card(TITLE, f"{rules}\n\nRun this cell in Jupyter to play."))
        self._draw("")

    def guess(self, text: str) -> None:
        round = self.match.round
        if round.is_over:
            self._draw(wording.ROUND_IS_OVER)
            return
        try:
            self._draw(wording.reply(round, self.match.guess(text)))
        except BadGuess as bad:
            self._draw(wording.echo(text) + wording.refusal(bad, round.rules))

    def new_game(self) -> None:
        if self.menu:  # what the menu shows is what the player expects
            self.start(*(field.value for field in self.menu.names))
            return
        self.match.new_round(self.match.round.rules)
        self._draw("New game: I have a new number.")

    def start(self, *names: str) -> None:
        assert self.menu
        try:
            self.match = self.match.carry_on(*self.menu.choice(*names))
        except ValueError as problem:
            self._draw(str(problem))
        else:
            self._draw(f"New game at the {self.menu.level.value} level.")

    def _draw(self, reply: str) -> None:
        round = self.match.round
        rules = escape(" ".join(wording.rules_of(round)))
        rules += "".join(f"<div><b>{line}</b></div>" for line in wording.parity_hint(round))
        self.rules.value = f'<div class="guessing-title">{TITLE}</div>{rules}'
        is_pair = len(self.match.players) == 2
        turn = f" {round.player} to guess." if is_pair and not round.is_over else ""
        self.reply.value = escape((reply + turn).strip())
        is_won = bool(round.turns) and round.turns[-1].verdict == "correct"
        (self.reply.add_class if is_won else self.reply.remove_class)("guessing-won")
        keeps_score = round.is_over or any(player.best_streak for player in self.match.players)
        scores = wording.scores(self.match) if keeps_score else []
        self.board.value = _number_line(round) + "".join(
            f"<div>{row}</div>"
            for row in [*_attempts(round), _guesses(round), *map(escape, scores)]
        )


def _number_line(round: Round) -> str:
    low, high = round.rules.low, round.rules.high
    first, last = (round.secret,) * 2 if round.is_over else (round.lowest, round.highest)
    start, width = (100 * part / (high - low + 1) for part in (first - low, last - first + 1))
    where = f"It was {first}" if round.is_over else f"Still possible: {first} to {last}"
    return (
        f'<div class="guessing-line"><div style="left:{start:.1f}%;width:{width:.1f}%"></div></div>'
        f'<div class="guessing-ends"><span>{low}</span><b>{where}</b><span>{high}</span></div>'
    )


def _attempts(round: Round) -> list[str]:
    rows = [] if round.is_over else [f"<b>{escape(wording.prompt(round))}</b>"]
    for name, used in round.used.items():
        left = round.left(name) or 0
        who = f"{escape(name)}: " * (len(round.used) == 2)
        dots = ("●" * left + "○" * used) if left + used <= 30 else ""
        rows.append(
            f'{who}{wording.count(left, "attempt")} left <span aria-hidden="true">{dots}</span>'
        )
    return rows


def _guesses(round: Round) -> str:
    is_pair = len(round.used) == 2
    return " ".join(
        f'<span class="guessing-guess">{f"{escape(turn.player)}: " * is_pair}'
        f"<b>{turn.guess}</b> {VERDICTS[turn.verdict]}</span>"
        for turn in round.turns
    )
