from copy import deepcopy
from difflib import get_close_matches

from guessing.checking import Mistake, call, exercise, expect, fail
from guessing.checking import same, show

HINTS = {
    "GuessLog": [
        "Read the first def line one letter at a time. Then read the last one.",
        "How many times does the line guesses = [] run: once for each log, or once in all?",
        "Move the list into __init__, as self.guesses. has_tried should look in that list, "
        "and needs self as its first parameter.",
    ],
    "SoloRound": [
        "What must a round remember between guesses? Store each thing on self in __init__.",
        "It needs the secret, the attempts left, and whether it has been won: False at first.",
        "In guess, ask this first. Only then use an attempt and compare.\n"
        "    if self.won or self.left == 0:",
    ],
    "StreakCard": [
        "Start with __init__(self), and set the four attributes to 0 there.",
        "win(self, unused) changes all four, or may do. lose(self) changes only two.",
        "Just after the streak grows, best_streak should be the larger of the two. max can help.",
    ],
    "TurnKeeper": [
        "Remember the names, the attempts left, and whose turn it is, as an index: 0 or 1.",
        "1 - self.turn is the other player. Hand over the turn only if they have attempts left.",
        "In take_turn: return None if this player has nothing left. Otherwise note their name, "
        "take one attempt away, perhaps hand over, and return the name that you noted.",
    ],
    "Duel": [
        "In __init__, build a separate dictionary for each of left, wins, streaks and carried.",
        "guess is like TurnKeeper and SoloRound together. It also notices when the round ends.",
        "Write a method settle(self, winner) that updates both players. Call it after a right "
        "guess, and with None when both have run out.",
    ],
}

SELF_IN_FRONT = "To reach the object's own attributes and methods, write self. in front."
SLIPS = {
    UnboundLocalError: SELF_IN_FRONT,
    NameError: f"Check the spelling, and that self is in the def line. {SELF_IN_FRONT}",
    AttributeError: "Give each attribute its first value in __init__, with self. in front. "
    "Then reach it through self, spelt the same way.",
    IndexError: "A list of two has only the indexes 0 and 1. To flip between them, take from 1.",
}


class Story:
    """Uses a learner's class one line at a time, so that a failure can retell those lines."""

    def __init__(self, cls):
        if not isinstance(cls, type):
            fail(f"I expected a class, but {show(cls)} is not one. Start it with the word class.")
        self.cls = cls
        self.lines = []
        self.objects = {}
        self.locals = []  # of the method that ran last

    def make(self, name, *args):
        if self.cls.__init__ is object.__init__:
            self._look_for_init(needed=bool(args))
        line = f"{name} = {self.cls.__name__}({', '.join(map(show, args))})"
        self.objects[name] = self._run(line, self.cls, self.cls.__init__, args)

    def do(self, path, *args, **wanted):
        """Call a method, such as "card.win". `wanted` is as for `expect`."""
        method = self._find(path, "method")
        if not callable(method):
            self.fail(
                f"{path} is {show(method)}, so I can't call it.",
                "An attribute with the same name as a method hides it. Rename the attribute.",
            )
        line = f"{path}({', '.join(map(show, args))})"
        return self._run(line, method, method, args, **wanted)

    def read(self, path):
        return deepcopy(self._find(path, "attribute"))

    def see(self, path, wanted, nudge="", mistakes=None):
        """An attribute, such as "card.wins", must hold `wanted`."""
        value, attribute = self._find(path, "attribute"), path.split(".")[1]
        if same(value, wanted):
            return
        known = [text for wrong, text in (mistakes or {}).items() if same(value, wrong)]
        if attribute in self.locals:
            known = [f"Plain {attribute} is forgotten when the method ends. Use self.{attribute}."]
        if callable(value):
            self.fail(f"{path} is a method, but it should be an attribute, set in __init__.")
        said = f"Now {path} is {show(value)}, but it should be {show(wanted)}."
        self.fail(said, known[0] if known else nudge)

    def unchanged(self, path, before):
        if not same(self.read(path), before):
            self.shared(f"That changed {path}, from {show(before)} to {show(self.read(path))}.")

    def shared(self, evidence):
        self.fail(
            evidence,
            "The two objects share one value. Whatever is made in the class, or is global, exists "
            "only once. Make it in __init__, and always reach it through self.",
        )

    def fail(self, *lines):
        told = [f"    {line}" for line in self.lines]
        fail("I ran this:" if told else "", *told, *lines)

    def _run(self, line, target, function, args, mistakes=None, **wanted):
        mistakes = SLIPS | (mistakes or {})
        if code := getattr(function, "__code__", None):
            parameters = code.co_varnames[: code.co_argcount]
            self.locals = code.co_varnames[code.co_argcount :]
            if len(parameters) <= len(args) and "self" not in parameters:
                mistakes[TypeError] = (
                    f"Python hands a method its object first, so {code.co_name} needs self as "
                    "its first parameter."
                )
            elif "self" in parameters[1:]:
                mistakes[AttributeError] = "The object always arrives first, so put self first."
            elif len(parameters) != len(args) + 1 and not function.__defaults__:
                mistakes[TypeError] = (
                    f"After self, {code.co_name} needs one parameter for each argument in the "
                    "task's example, and no more."
                )
        try:
            result = (expect if wanted else call)(target, *args, mistakes=mistakes, **wanted)
        except Mistake as mistake:
            self.lines.append(line)
            # Its first line names the call, which the story has just done.
            self.fail(*str(mistake).split("\n")[1:])
        self.lines.append(line if not wanted else f"{line}  # gave {show(result.value)}")
        return result.value

    def _find(self, path, kind):
        name, wanted = path.split(".")
        found = self.objects[name]
        if hasattr(found, wanted):
            return getattr(found, wanted)
        own = [each for each in dir(found) if not each.startswith("__")]
        if close := get_close_matches(wanted, own, 1, 0.8):
            nudge = f"I do see {close[0]}. If you meant that one, the name must match exactly."
        elif kind == "method":
            nudge = "Check its name. Its def belongs inside the class, lined up with __init__."
        else:
            nudge = f"Set self.{wanted} in __init__. Without self. in front, it is forgotten."
        self.fail(f"{name} has no {kind} called {wanted}.", nudge)

    def _look_for_init(self, needed):
        # Python puts the class's name in front of one like __init_.
        names = [each.removeprefix(f"_{self.cls.__name__}") for each in vars(self.cls)]
        for name in names:
            if get_close_matches(name.strip("_").lower(), ["init"], 1, 0.75):
                self.fail(
                    f"Your class has a method called {name}, which Python won't run to set it up.",
                    "The name must be exactly __init__: i-n-i-t, with two underscores each side.",
                )
        if needed:
            self.fail(
                f"{self.cls.__name__} has no __init__, so it can't take any arguments.",
                "Write def __init__(self, ...): inside the class, indented by four spaces.",
            )


@exercise("GuessLog", points=1)
def test_one_log(GuessLog):
    """A log keeps its name and its guesses, and knows what was tried."""
    story = Story(GuessLog)
    story.make("log", "Cy")
    story.see("log.name", "Cy", "Store the name that __init__ is given.")
    story.do("log.add", 70)
    story.do("log.add", 31)
    story.see("log.guesses", [70, 31], "add should append to the list that is already there.")
    nudge = "It should look in self.guesses, the list that add appends to."
    story.do("log.has_tried", 70, returns=True, nudge=nudge)
    story.do("log.has_tried", 31, returns=True, nudge=nudge)
    story.do("log.has_tried", 5, returns=False, nudge=nudge)


@exercise("GuessLog", points=1)
def test_two_logs(GuessLog):
    """Each log has a list of its own."""
    story = Story(GuessLog)
    story.make("cy", "Cy")
    story.make("di", "Di")
    story.do("cy.add", 64)
    story.see("cy.guesses", [64])
    story.unchanged("di.guesses", [])
    story.do("di.add", 9)
    story.see("di.guesses", [9])
    story.unchanged("cy.guesses", [64])


@exercise("SoloRound", points=0)
def test_two_rounds(SoloRound):
    """Two rounds do not disturb each other."""
    story = Story(SoloRound)
    story.make("first", 20, 5)
    before = story.read("first.left")
    story.make("second", 80, 9)
    story.do("second.guess", 50)
    story.unchanged("first.left", before)
    if story.do("first.guess", 80) == story.do("second.guess", 80) == "correct":
        story.shared("Both said that 80 was correct, but the secret of first is 20.")


@exercise("SoloRound", points=1)
def test_guessing(SoloRound):
    """Each guess is judged, and uses one attempt."""
    story = Story(SoloRound)
    story.make("game", 63, 6)
    story.see("game.left", 6, "It starts as the attempts that __init__ is given.")
    swapped = "The reply describes the guess: below the secret is low."
    story.do("game.guess", 10, returns="low", mistakes={"high": swapped})
    story.see("game.left", 5, "Take one from self.left before you return.")
    story.do("game.guess", 90, returns="high", mistakes={"low": swapped})
    story.do("game.guess", 63, returns="correct")
    emptied = {0: "A win keeps its unused attempts. Remember the win in another attribute."}
    story.see("game.left", 3, "Every guess uses one attempt, even the right one.", emptied)


@exercise("SoloRound", points=1)
def test_running_out(SoloRound):
    """The last attempt is judged, and then the round is over."""
    story = Story(SoloRound)
    last = {"over": "That was the last attempt, and it still counts. Ask before you take one away."}
    story.make("game", 17, 2)
    story.do("game.guess", 30, returns="high")
    story.do("game.guess", 4, returns="low", mistakes=last)
    story.do("game.guess", 17, returns="over", nudge="No attempts were left for that guess.")
    story.see("game.left", 0, "Once the round is over, a guess changes nothing.")
    story.make("game", 55, 1)
    story.do("game.guess", 55, returns="correct", mistakes=last)


@exercise("SoloRound", points=1)
def test_after_a_win(SoloRound):
    """A right guess ends the round."""
    story = Story(SoloRound)
    story.make("game", 8, 5)
    story.do("game.guess", 8, returns="correct")
    nudge = "The round was already won. Remember that in an attribute, with self. in front."
    story.do("game.guess", 70, returns="over", nudge=nudge)
    story.see("game.left", 4, "The win used one attempt. After that, nothing changes.")


@exercise("StreakCard", points=0)
def test_two_cards(StreakCard):
    """Two cards do not disturb each other."""
    story = Story(StreakCard)
    story.make("ada")
    story.make("bo")
    before = story.read("bo.wins")
    story.do("ada.win", 2)
    story.unchanged("bo.wins", before)


@exercise("StreakCard", points=1)
def test_wins_and_streak(StreakCard):
    """Wins add up, and a loss ends only the streak."""
    story = Story(StreakCard)
    story.make("card")
    story.see("card.wins", 0)
    story.see("card.streak", 0)
    for wins, unused in enumerate([4, 0, 1], 1):
        story.do("card.win", unused)
        nudge = "Every win adds one, even with no attempts to spare."
        story.see("card.wins", wins, nudge)
        story.see("card.streak", wins, nudge)
    story.do("card.lose")
    story.see("card.streak", 0, "A loss ends the streak.")
    story.see("card.wins", 3, "A loss takes no wins away.")
    story.do("card.win", 2)
    story.see("card.streak", 1, "A new streak starts from nothing.")


@exercise("StreakCard", points=1)
def test_best_streak(StreakCard):
    """The best streak is the longest so far."""
    story = Story(StreakCard)
    story.make("card")
    story.see("card.best_streak", 0)
    growing = "A streak counts while it is still going. Update the best in win, after it grows."
    for best in [1, 2]:
        story.do("card.win", 1)
        story.see("card.best_streak", best, growing)
    story.do("card.lose")
    story.see("card.best_streak", 2, "A loss does not wipe out the record.")
    for best in [2, 2, 3]:
        story.do("card.win", 1)
        story.see("card.best_streak", best, "Change the best only when the streak beats it.")


@exercise("StreakCard", points=1)
def test_carried(StreakCard):
    """A win carries its unused attempts, and a loss carries none."""
    story = Story(StreakCard)
    story.make("card")
    story.see("card.carried", 0)
    added = {8: "Replace what was carried, don't add to it: unused already includes it."}
    for unused in [6, 2, 0, 4]:
        story.do("card.win", unused)
        story.see("card.carried", unused, "It should be the latest unused.", added)
    story.do("card.lose")
    story.see("card.carried", 0, "A loss carries nothing.")


@exercise("TurnKeeper", points=0)
def test_two_keepers(TurnKeeper):
    """Two keepers do not disturb each other."""
    story = Story(TurnKeeper)
    story.make("first", ["Cy", "Di"], [2, 2])
    whole_list = "The attempts are a list. Pick out one player's, with an index in square brackets."
    opener = story.do("first.take_turn", mistakes={TypeError: whole_list})
    story.make("second", ["Cy", "Di"], [2, 2])
    story.make("third", ["Cy", "Di"], [2, 2])
    openers = [opener, story.do("second.take_turn"), story.do("third.take_turn")]
    if len(set(map(show, openers))) > 1:
        story.shared(f"Each was a first turn, but they gave {show(openers)}.")


@exercise("TurnKeeper", points=1)
def test_taking_turns(TurnKeeper):
    """The players take turns, until both have run out."""
    story = Story(TurnKeeper)
    story.make("turns", ["Cy", "Di"], [2, 2])
    early = "The first player starts. Note the name before you hand over the turn."
    story.do("turns.take_turn", returns="Cy", mistakes={"Di": early}, nudge="Return the name.")
    nudge = "Hand over the turn before you return, and keep it in an attribute of self."
    spent = {None: "That player still had an attempt. Does None come too soon?"}
    for name in ["Di", "Cy", "Di"]:
        story.do("turns.take_turn", returns=name, mistakes=spent, nudge=nudge)
    for _ in range(3):
        story.do("turns.take_turn", returns=None, nudge="Both players have used every attempt.")


@exercise("TurnKeeper", points=1)
def test_passing_over(TurnKeeper):
    """A player with no attempts left is passed over."""
    for attempts, order in [([4, 2], "Ed Flo Ed Flo Ed Ed"), ([1, 3], "Ed Flo Flo Flo")]:
        story = Story(TurnKeeper)
        story.make("turns", ["Ed", "Flo"], attempts)
        nudge = "Take turns while both have attempts. A player who has none is passed over."
        spent = {None: "Only one player has run out. Pass over that one, and let the other go on."}
        for name in order.split():
            story.do("turns.take_turn", returns=name, mistakes=spent, nudge=nudge)
        story.do("turns.take_turn", returns=None, nudge="Both players have used every attempt.")


def cy_and_di(cy, di):
    return {"Cy": cy, "Di": di}


@exercise("Duel", points=1, stretch=True)
def test_a_win_carries(Duel):
    """The winner scores, and carries attempts into the next round."""
    story = Story(Duel)
    story.make("duel", ["Cy", "Di"])
    story.do("duel.new_round", 30, 3)
    apart = "Does each attribute have a dictionary of its own? = gives one dictionary two names."
    story.see("duel.left", cy_and_di(3, 3), f"Nobody carries anything yet. {apart}")
    story.see("duel.wins", cy_and_di(0, 0), apart)
    story.do("duel.guess", 50, returns="high")
    story.see("duel.left", cy_and_di(2, 3), "The first player starts, and uses one attempt.")
    story.do("duel.guess", 30, returns="correct")
    story.see("duel.wins", cy_and_di(0, 1), f"It was Di's turn, so Di has one win. {apart}")
    story.do("duel.new_round", 9, 1)
    story.see("duel.left", cy_and_di(1, 3), "Only the winner carries. A right guess uses one too.")
    story.do("duel.guess", 1, returns="low")
    story.see("duel.left", cy_and_di(0, 3), "The first player starts every round.")
    story.do("duel.guess", 2, returns="low")
    story.do("duel.guess", 3, returns="low")
    story.see("duel.left", cy_and_di(0, 1), "Cy has run out, and should be passed over.")
    story.do("duel.guess", 9, returns="correct")
    story.see("duel.streaks", cy_and_di(0, 2), "A win on the very last attempt is still a win.")
    story.do("duel.new_round", 9, 2)
    story.see("duel.left", cy_and_di(2, 2), "Di had none unused this time, so carries nothing.")
    story.do("duel.guess", 9, returns="correct")
    story.see("duel.streaks", cy_and_di(1, 0), "Cy's win ends Di's streak.")


@exercise("Duel", points=1, stretch=True)
def test_nobody_wins(Duel):
    """When both run out, the streaks end and nothing is carried."""
    story = Story(Duel)
    story.make("duel", ["Cy", "Di"])
    story.do("duel.new_round", 70, 2)
    story.do("duel.guess", 70, returns="correct")
    story.do("duel.new_round", 5, 1)
    for number in [8, 7, 6]:
        story.do("duel.guess", number, returns="high")
    story.see("duel.streaks", cy_and_di(0, 0), "Both ran out. A round with no winner ends streaks.")
    story.see("duel.wins", cy_and_di(1, 0), "Nobody won that round.")
    story.do("duel.new_round", 5, 4)
    story.see("duel.left", cy_and_di(4, 4), "Nobody won, so nobody carries anything.")
    story.make("other", ["Cy", "Di"])
    story.do("other.new_round", 5, 6)
    story.unchanged("duel.left", cy_and_di(4, 4))
    story.unchanged("duel.wins", cy_and_di(1, 0))
