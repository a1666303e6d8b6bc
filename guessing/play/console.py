"""The games in a terminal."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from random import Random

from guessing.game.guesses import BadGuess
from guessing.game.match import ALONE, Match, check_names
from guessing.game.rules import LEVELS, Rules
from guessing.game.sums import draw_sum
from guessing.play import wording
from guessing.text import plain

YES_OR_NO = {"yes": ["y"], "no": ["n"]}
MODES = {"one": ["1", "one player", "single", "alone"], "two": ["2", "two players"]}


@contextmanager
def leaving_politely() -> Iterator[None]:
    try:
        yield
    except (KeyboardInterrupt, EOFError):
        print()
    print(wording.GOODBYE)


def play(rules: Rules, dice: Random, names: Sequence[str] = ALONE) -> None:
    with leaving_politely():
        match = Match(rules, dice, names)
        while play_round(match):
            match.new_round(rules)


def play_from_menu(rules_for: Callable[[str], Rules], dice: Random) -> None:
    with leaving_politely():
        names = ask_players()
        match = Match(rules_for(ask_level(len(names))), dice, names)
        while play_round(match):
            if choose("Same players? (y/n) ", YES_OR_NO) == "no":
                names = ask_players()
            match = match.carry_on(rules_for(ask_level(len(names))), names)


def play_round(match: Match) -> bool:
    """Play one round to its end. True if the players want another."""
    round = match.round
    print(*wording.rules_of(round), *wording.parity_hint(round), sep="\n")
    while not round.is_over:
        try:
            print(wording.reply(round, match.guess(input(f"{wording.prompt(round)}: "))))
        except BadGuess as bad:
            print(wording.refusal(bad, round.rules))
    print("", *wording.scores(match), sep="\n")
    return choose("Play again? (y/n) ", YES_OR_NO) == "yes"


def ask_players() -> Sequence[str]:
    if choose("One player or two? (1/2) ", MODES) == "one":
        return ALONE
    names: list[str] = []
    while len(names) < 2:
        try:
            names = check_names([*names, plain(input(f"Name of player {len(names) + 1}: "))])
        except ValueError as problem:
            print(problem)
    return names


def ask_level(players: int) -> str:
    for name in LEVELS:
        print(f"  {wording.describe_level(name, players)}")
    return choose("Which level? ", {name: [name[0]] for name in LEVELS})


def choose(question: str, options: dict[str, list[str]]) -> str:
    """Ask until the answer is an option or one of its other spellings, in any letter case."""
    spellings = {each: name for name, others in options.items() for each in (name, *others)}
    while (answer := input(question).strip().casefold()) not in spellings:
        *most, last = options
        print(f"Please type {', '.join(most)} or {last}.")
    return spellings[answer]


def practise_sums(dice: Random) -> None:
    with leaving_politely():
        print(wording.SUMS_RULES, "Ctrl-C stops.")
        problem = draw_sum(dice)
        while True:
            mark = problem.mark(input(f"{problem} "))
            print(wording.sum_reply(problem, mark))
            if mark == "right":
                problem = draw_sum(dice)
