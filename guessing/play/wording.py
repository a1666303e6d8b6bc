"""Everything that the games say, for every face."""

from guessing.game.guesses import BadGuess
from guessing.game.match import Match, Player
from guessing.game.round import Round, Turn
from guessing.game.rules import LEVELS, Rules
from guessing.game.sums import Mark, Sum

GOODBYE = "Thanks for playing!"
ROUND_IS_OVER = "This round is over. Choose New game to play again."
SUMS_RULES = "Work out each sum and type the answer."


def count(number: int, noun: str, plural: str = "") -> str:
    return f"{number} {noun if number == 1 else plural or noun + 's'}"


def describe_level(name: str, players: int) -> str:
    rules = LEVELS[name]
    each = " each" * (players == 2)
    parity = ", odd/even hint" * rules.tells_parity
    attempts = f"{rules.attempts_each(players)} attempts{each}"
    return f"{name}: {rules.low} to {rules.high}, {attempts}{parity}"


def rules_of(round: Round) -> list[str]:
    rules, pair = round.rules, len(round.allowed) == 2
    lines = [f"I'm thinking of a whole number from {rules.low} to {rules.high}."]
    usual = rules.attempts_each(len(round.allowed))
    for name, allowed in round.allowed.items():
        if allowed and usual:
            carried = f" ({allowed - usual} carried over)" * (allowed > usual)
            who = f"{name} has" if pair else "You have"
            lines.append(f"{who} {count(allowed, 'attempt')}{carried}.")
    if pair:
        lines.append("Take turns. The first right guess wins.")
    lines.append("After each miss I'll tell you which way to go. Typos are free.")
    return lines


def parity_hint(round: Round) -> list[str]:
    hint = f"Hint: my number is {'odd' if round.secret % 2 else 'even'}."
    return [hint] if round.rules.tells_parity else []


def prompt(round: Round) -> str:
    name = round.player
    attempt = f"Attempt {round.used[name] + 1}/{round.allowed[name]}"
    return f"{name} - {attempt}" if len(round.allowed) == 2 else attempt


def refusal(bad: BadGuess, rules: Rules) -> str:
    span = f"from {rules.low} to {rules.high}"
    return {
        "empty": f"You didn't type anything. Type a number {span}.",
        "text": f"That isn't a number I can read. Use digits, {span}.",
        "decimal": f"Whole numbers only, please, {span}.",
        "too long": f"That number is far too long! Mine is {span}.",
        "out of range": f"That is out of range. My number is {span}.",
    }[bad.problem]


def echo(typed: str) -> str:
    """For a face that clears its field: what the reply is about."""
    return f"“{typed.strip()[:20]}”: " if typed.strip() else ""


def reply(round: Round, turn: Turn) -> str:
    """What to say after a guess that counted."""
    pair, left = len(round.allowed) == 2, round.left(turn.player)
    if turn.verdict == "correct":
        used = round.used[turn.player]
        taken = count(used, "guess", "guesses") if left is None else count(used, "attempt")
        name = f", {turn.player}" * pair
        return f"Correct! Congratulations{name}, you found {turn.guess} in {taken}."
    miss = f"{turn.guess} is too {turn.verdict}."
    if round.is_over:
        nobody = ", so nobody wins" * pair
        return f"{miss} No attempts left{nobody}. The secret number was {round.secret}."
    miss += f" Go {'higher' if turn.verdict == 'low' else 'lower'}."
    if left is None:
        return miss
    return f"{miss} {f'{turn.player} has ' * pair}{count(left, 'attempt')} left."


def scores(match: Match) -> list[str]:
    return [_score(player) for player in match.players]


def _score(player: Player) -> str:
    carried = f", {count(player.carried, 'attempt')} to carry over" * bool(player.carried)
    wins = count(player.wins, "win")
    return (
        f"{player.name}: {wins}, streak {player.streak}, best streak {player.best_streak}{carried}"
    )


def sum_reply(problem: Sum, mark: Mark) -> str:
    return {
        "right": f"Well done! {problem} {problem.answer}",
        "wrong": "Not quite. Try again.",
        "not a number": "That isn't a whole number. Type your answer in digits.",
    }[mark]
