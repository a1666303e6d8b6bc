"""The arithmetic tutor inside a notebook."""

from html import escape
from random import Random

import ipywidgets as widgets
from IPython.display import display

from guessing.cards import card
from guessing.game.sums import draw_sum
from guessing.play import wording
from guessing.play.form import Form, Panel, reply_line

TITLE = "Ed, the sums tutor"


def show_sums(*, seed: int | None = None) -> None:
    """Show the arithmetic tutor."""
    display(SumsWidget(Random(seed)))  # type: ignore[no-untyped-call]


class SumsWidget(Panel):
    def __init__(self, dice: Random) -> None:
        self.dice = dice
        self.question, self.reply = reply_line(), reply_line()
        self.form = Form([widgets.Text(description="Your answer")], "Enter", self.evaluate)
        heading = widgets.HTML(f'<div class="guessing-title">{TITLE}</div>{wording.SUMS_RULES}')
        still = card(TITLE, f"{wording.SUMS_RULES}\n\nRun this cell in Jupyter to play.")
        super().__init__([heading, self.question, self.form, self.reply], still)
        self.new_problem()

    def new_problem(self) -> None:
        self.problem = draw_sum(self.dice)
        self.question.value = f'<span class="guessing-sum">{self.problem}</span>'

    def evaluate(self, text: str) -> None:
        mark = self.problem.mark(text)
        typed = wording.echo(text) if mark != "right" else ""
        self.reply.value = escape(typed + wording.sum_reply(self.problem, mark))
        if mark == "right":
            self.new_problem()
