from tests.worksheets.cases import Cases, Wrong

LOG = """
class GuessLog:
    def __init__(self, name):
        self.name = name
        self.guesses = []
    def add(self, guess):
        self.guesses += [guess]
    def has_tried(self, guess):
        return self.guesses.count(guess) > 0
"""
SHARED_LOG = LOG.replace("        self.guesses = []", "    guesses = []")
ROUND = """
class SoloRound:
    def __init__(self, secret, attempts):
        self.secret = secret
        self.left = attempts
        self.over = False
    def guess(self, number):
        if self.over:
            return "over"
        self.left -= 1
        self.over = number == self.secret or self.left == 0
        if number < self.secret:
            return "low"
        return "high" if number > self.secret else "correct"
"""
CARD = """
class StreakCard:
    def __init__(self):
        self.wins = self.streak = self.best_streak = self.carried = 0
    def win(self, unused):
        self.carried = unused
        self.wins += 1
        self.streak += 1
        if self.streak > self.best_streak:
            self.best_streak = self.streak
    def lose(self):
        self.streak = 0
        self.carried = 0
"""
KEEPER = """
class TurnKeeper:
    def __init__(self, names, attempts):
        self.names = names
        self.left = attempts
        self.turn = 0
    def take_turn(self):
        if sum(self.left) == 0:
            return None
        if self.left[self.turn] == 0:
            self.turn = 1 - self.turn
        name = self.names[self.turn]
        self.left[self.turn] -= 1
        self.turn = 1 - self.turn
        return name
"""
DUEL = """
class Duel:
    def __init__(self, names):
        self.names = names
        self.wins = dict.fromkeys(names, 0)
        self.streaks = dict.fromkeys(names, 0)
        self.winner = None
    def new_round(self, secret, attempts):
        self.left = {n: attempts + (self.left[n] if n == self.winner else 0) for n in self.names}
        self.secret, self.winner = secret, None
        self.order = [n for i in range(50) for n in self.names if i < self.left[n]]
    def guess(self, number):
        name = self.order.pop(0)
        self.left[name] -= 1
        if number == self.secret:
            self.winner = name
            self.wins[name] += 1
        if self.winner or not self.order:
            self.streaks = {n: self.streaks[n] + 1 if n == self.winner else 0 for n in self.names}
        return "correct" if self.winner else "low" if number < self.secret else "high"
"""

CASES = {
    "GuessLog": Cases(
        right=[LOG, LOG.replace("self", "this")],
        wrong=[
            Wrong("__int__", LOG.replace("__init__", "__int__"), "called __int__"),
            Wrong("one underscore", LOG.replace("__init__", "_init_"), "called _init_"),
            Wrong("lopsided", LOG.replace("__init__", "__init_"), "called __init_,"),
            Wrong("no self", LOG.replace("tried(self, ", "tried("), "has_tried needs self"),
            Wrong("shared list", SHARED_LOG, "share one value"),
            Wrong("local list", LOG.replace("self.guesses = ", "guesses = "), "first value in"),
            Wrong("local name", LOG.replace("self.name", "name"), "Set self.name in __init__"),
            Wrong(
                "looks in the class's list",
                LOG.replace("return self", "return GuessLog") + "    guesses = []",
                "look in self.guesses",
            ),
            Wrong(
                "self second", LOG.replace("tried(self, guess", "tried(guess, self"), "self first"
            ),
        ],
    ),
    "SoloRound": Cases(
        right=[ROUND],
        wrong=[
            Wrong("no self.", ROUND.replace("self.left -=", "left -="), "write self. in front"),
            Wrong("init, no self", ROUND.replace("(self, secret", "(secret"), "__init__ needs"),
            Wrong("other name", ROUND.replace(".left", ".attempts"), "no attribute called left"),
            Wrong("prints", ROUND.replace('return "low"', 'return print("low")'), "print only"),
            Wrong(
                "plays on after a win",
                ROUND.replace("number == self.secret or ", ""),
                "already won",
            ),
            Wrong("never runs out", ROUND.replace(" or self.left == 0", ""), "No attempts were"),
            Wrong(
                "ignores the last attempt",
                ROUND.replace("if self.over", "if self.over or self.left == 1"),
                "it still counts",
            ),
            Wrong(
                "global secret",
                ROUND.replace("self.secret =", "global hidden; hidden =").replace(
                    "self.secret", "hidden"
                ),
                "share one value",
            ),
            Wrong(
                "hides its method",
                ROUND.replace("self.over = False", "self.over = self.guess = False"),
                "hides it",
            ),
            Wrong(
                "a win empties left",
                ROUND.replace("-= 1", "-= self.left if number == self.secret else 1"),
                "keeps its unused",
            ),
        ],
    ),
    "StreakCard": Cases(
        right=[
            CARD,
            # Numbers made in the class are harmless: += gives each object its own.
            "class StreakCard:\n    wins = streak = best_streak = carried = 0\n"
            + CARD[CARD.index("    def win") :],
        ],
        wrong=[
            Wrong("def for class", "def StreakCard():\n    wins = 0", "the word class"),
            Wrong("init", CARD.replace("__init__", "init"), "called init"),
            Wrong("no self", CARD.replace("lose(self)", "lose()"), "lose needs self"),
            Wrong("local", CARD.replace("self.streak = 0", "streak = 0"), "Use self.streak"),
            Wrong("misspelt", CARD.replace("best_streak", "beststreak"), "I do see beststreak"),
            Wrong("adds up", CARD.replace("= unused", "+= unused"), "don't add to it"),
            Wrong("forgets the record", CARD.replace(" > ", " != "), "only when the streak"),
            Wrong("on the class", CARD.replace("self.wins", "StreakCard.wins"), "share one value"),
            Wrong(
                "method outside",
                CARD.replace("    def lose", "def lose"),
                "belongs inside the class",
            ),
            Wrong("wants a name", CARD.replace("__(self)", "__(self, name)"), "and no more"),
            Wrong("loss for lose", CARD.replace("lose", "loss"), "Check its name"),
        ],
    ),
    "TurnKeeper": Cases(
        right=[
            KEEPER,
            """
            class TurnKeeper:
                def __init__(self, names, attempts):
                    pairs = list(zip(names, attempts))
                    self.order = [n for i in range(max(attempts)) for n, a in pairs if i < a]
                def take_turn(self):
                    return self.order.pop(0) if self.order else None
            """,
        ],
        wrong=[
            Wrong("no __init__", "class TurnKeeper:\n    turn = 0", "has no __init__"),
            Wrong(
                "hands over first",
                KEEPER.replace("return name", "return self.names[self.turn]"),
                "Note the name before",
            ),
            Wrong("stops too soon", KEEPER.replace("sum(", "min("), "still had an attempt"),
            Wrong(
                "never passes over",
                KEEPER.replace("self.left[self.turn] == 0", "False"),
                "is passed over",
            ),
            Wrong("never counts", KEEPER.replace("-= 1", "- 1"), "used every attempt"),
            Wrong("on the class", KEEPER.replace("self.turn", "TurnKeeper.turn"), "share one"),
            Wrong("whole list", KEEPER.replace("[self.turn] -=", " -="), "one player's"),
            Wrong("counts on", KEEPER.replace("1 - self.turn", "self.turn + 1"), "indexes 0 and 1"),
        ],
    ),
    "Duel": Cases(
        right=[DUEL],
        wrong=[
            Wrong(
                "nothing carried", DUEL.replace("self.left[n] if n", "0 if n"), "Only the winner"
            ),
            Wrong("no draw", DUEL.replace(" or not self.order", ""), "no winner ends streaks"),
            Wrong("no passing over", DUEL.replace(" if i < self.left[n]", ""), "passed over"),
            Wrong(
                "the loser keeps a streak",
                DUEL.replace("else 0 for n", "else self.streaks[n] for n"),
                "ends Di's streak",
            ),
        ],
    ),
}
