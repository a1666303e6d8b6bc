"""Checks for worksheet 12. Here an answer's tkinter is a stand-in, so no screen is needed."""

import re

from guessing.checking import exercise, expect, fail, try_call
from guessing.referee.claims import mask, mentions
from guessing.referee.directions import direction
from guessing.running.explain import quote, what_went_wrong
from guessing.running.run import Run
from guessing.running.tk_stand_in import Misc, Window

HINTS = {
    "Greeter": [
        "Three widgets are made. How many can you see in the window?",
        "A widget shows only once it is packed. And when does `self.greet()` run: at a click, "
        "or straight away?",
        "Add a line that packs `self.label`. Then hand the button the method itself, with no "
        "brackets after its name.",
    ],
    "CountingKeeper": [
        "The parent's name goes in brackets on the `class` line, as in `class CreakyDoor(Door):`.",
        "`__init__` has two jobs: let the parent store the secret, and start the count.\n"
        "    super().__init__(secret)",
        "`answer` adds 1 to `self.asked`. Then it asks the parent, with `super().answer(guess)`, "
        "and returns what the parent said.",
    ],
    "Game": [
        "Start with `new_game`. It is two lines: one sets `self.secret`, and one sets a counter, "
        "such as `self.guesses`, to 0.",
        "`reply` deals with one guess, so it needs no loop. Begin as the safe did:\n"
        "    text = self.entry.get()\n    self.entry.delete(0, tk.END)",
        "Next, `try` to turn the text into a number. If that fails, or the number is out of "
        "range, open a pop-up and `return`.",
        "Only then add 1 to the counter, and compare with `if`, `elif` and `else`. In the winning "
        "branch, show the count first and call `self.new_game()` second.",
    ],
    "MindReader": [
        "What must the window remember between clicks? The lowest and highest numbers that are "
        "still possible, and its guess.",
        "Write one method that guesses the middle and updates the label with `.config(text=...)`. "
        "Call it from `__init__` and from both handlers.",
        "After Higher, the lowest possible number is `self.guess + 1`. If the lowest is ever above "
        "the highest, someone has cheated.",
    ],
}
NUDGES = {
    "no attribute 'get'": ".pack() gives back None. Store a widget first, and pack it afterwards.",
    "no attribute 'config'": ".pack() gives back None. Store the label first, then pack it.",
    "has no attribute": "Check the spelling. Is that attribute set, with self., before it is used?",
    "not supported between": ".get() always gives text. Turn it into a number with int().",
    "invalid literal": "int() can't read that. Catch the ValueError, open a pop-up, and return.",
    "local variable": "It has no value here. Is a self. missing, or a return after a pop-up?",
    "name 'random'": "This worksheet imports randint by itself, so leave out the random. in front.",
    "not 'method'": "That is the method itself. To call it, add brackets: .get()",
    "showinfo() takes": "showinfo is not print: it takes a title and one message. Use an f-string.",
    "is not defined": "Check the spelling. An attribute or a method needs self. in front.",
}
ENDINGS = {
    "waiting": "A window needs no input(). Read what was typed with self.entry.get().",
    "looping": "A handler deals with one click and ends. mainloop does the looping for you.",
}


class Visitor:
    """Uses a learner's window, and keeps the story of the visit for the feedback."""

    def __init__(self, window_class):
        self.story = []
        if not (isinstance(window_class, type) and issubclass(window_class, Misc)):
            fail("This is not a window yet. Its class line needs the parent, (tk.Tk).")
        self.window = self.do(lambda: Window.open(window_class), "I opened the window.")

    def do(self, action, told=None):
        self.story += [told] if told else []
        run = Run().call(action)
        if run.ending != "finished":
            known = [nudge for words, nudge in NUDGES.items() if words in str(run.error)]
            self.fail(what_went_wrong(run, known[0] if known else ENDINGS.get(run.ending, "")))
        return run.value

    def find(self, kind, text="", hidden_too=False):
        for part in self.window.find(kind, hidden_too):
            if text.lower() in part.text.lower():
                return part
        wanted = f"{kind} that says {text}" if text else kind
        self.fail(f"I can't see any {wanted}. Has it been made, and packed?")

    def click(self, text=""):
        button = self.find("Button", text)
        popups = self.do(lambda: self.window.click(button), f"I clicked {button.text}.")
        self.story += [f"    Pop-up: {each.message}" for each in popups]
        return popups

    def enter(self, text):
        self.find("Entry").text = str(text)
        self.story.append(f'I typed "{text}".')
        return self.click()

    def fail(self, *lines):
        story = "\n".join(self.story).replace('".\nI clicked', '", and clicked')
        fail(quote(story), *lines)


@exercise("Greeter", points=1)
def test_label_shows(Greeter):
    """The label can be seen in the window."""
    Visitor(Greeter).find("Label")


@exercise("Greeter", points=1)
def test_click_greets(Greeter):
    """Each click greets the name in the entry."""
    visitor = Visitor(Greeter)
    for name in ("Ada", "Tunde"):
        visitor.enter(name)
        said = [each.text for each in visitor.window.find("Label", hidden_too=True)]
        if not any(name in text for text in said):
            nudge = "Is the button handed the method itself, as its command?"
            if "Hello, !" in said:
                nudge = (
                    "greet ran before I typed anything. Brackets after its name call it at once."
                )
            visitor.fail(f"The label should now say Hello, {name}!", nudge)


SUPER_SLIPS = {
    "'secret'": "The parent's __init__ needs the secret too: pass it on, in the brackets.",
    "3 were given": "super() passes self for you. Give it only the secret.",
    "'super'": "super needs brackets of its own: super().",
}


def keeper_of(CountingKeeper, secret):
    made = try_call(CountingKeeper, secret)
    if made.run.ending != "finished":
        known = [nudge for words, nudge in SUPER_SLIPS.items() if words in str(made.run.error)]
        made.fail(what_went_wrong(made.run, known[0] if known else ""))
    if not hasattr(made.value, "secret"):
        made.fail("It has no secret. Your __init__ replaces the parent's: call that with super().")
    return made.value


@exercise("CountingKeeper", points=0)
def test_keeper_inherits(CountingKeeper):
    """It inherits from SecretKeeper."""
    if "SecretKeeper" not in [each.__name__ for each in getattr(CountingKeeper, "__mro__", [])]:
        fail("CountingKeeper does not inherit yet. Name its parent on the class line, in brackets.")


@exercise("CountingKeeper", points=1)
def test_keeper_answers(CountingKeeper):
    """It gives its parent's answers."""
    mistakes = {
        None: "The parent's answer comes back to your method. Does yours return it in turn?",
        RecursionError: "self.answer is this very method. The parent's is super().answer.",
        AttributeError: "Check the spelling, and that super has brackets of its own: super().",
        TypeError: "Hand the parent's answer the guess, and nothing else.",
    }
    for secret, guess, verdict in [(42, 10, "low"), (7, 10, "high"), (63, 63, "correct")]:
        keeper = keeper_of(CountingKeeper, secret)
        expect(keeper.answer, guess, returns=verdict, mistakes=mistakes)


@exercise("CountingKeeper", points=1)
def test_keeper_counts(CountingKeeper):
    """asked starts at 0, and goes up with every guess."""
    for guesses in ([], [10], [10, 90, 42, 42]):
        keeper = keeper_of(CountingKeeper, 42)
        for guess in guesses:
            keeper.answer(guess)
        if not hasattr(keeper, "asked"):
            fail("A new keeper has no attribute called asked. Set self.asked in __init__.")
        if keeper.asked != len(guesses):
            fail(
                f"I made CountingKeeper(42), and gave it these guesses: {guesses}.",
                f"asked is {keeper.asked!r}, but it should be {len(guesses)}.",
                "It starts at 0. Does every guess add 1, before the method returns?",
            )


class Player(Visitor):
    """Plays the Game, with a secret of the check's own choosing."""

    def __init__(self, Game):
        super().__init__(Game)
        self.game = self.window.widget
        if type(getattr(self.game, "secret", None)) is not int:
            self.fail("new_game should store a whole number in self.secret. Is the self. there?")

    def set_secret(self, secret):
        self.game.secret = secret
        self.story.append(f"I made the secret {secret}.")

    def guess(self, text):
        """What the pop-up says. Only a win may open more than one, or change the secret."""
        secret = self.game.secret
        popups = self.enter(text)
        if not popups:
            self.fail("No pop-up opened. Open one with messagebox.showinfo(title, message).")
        if not popups[0].message:
            self.fail("The pop-up is empty. showinfo takes a title first, and then the message.")
        if text != secret and len(popups) > 1:
            self.fail("That should open just one pop-up. Is a return or an elif missing?")
        if text != secret and self.game.secret != secret:
            self.fail(f"Now the secret is {self.game.secret}. It should change only after a win.")
        return "\n".join(each.message for each in popups)

    def guess_quietly(self, text):
        """The same, but left out of the story, and "" if it goes wrong."""
        self.find("Entry").text = text
        button = self.find("Button")
        popups = Run().call(lambda: self.window.click(button)).value or []
        return "\n".join(each.message for each in popups)

    def win(self, secret, misses):
        """Miss, then win. The winner's message, and how the misses were worded."""
        self.set_secret(secret)
        missed = {mask(self.guess(each)) for each in misses}
        return self.guess(secret), missed


def way_of(message):
    """Which way a hint sends the player, if it is clear."""
    words = set(re.findall(r"higher|lower", message.lower()))
    plain = words.pop() if len(words) == 1 else None
    return {"up": "higher", "down": "lower"}.get(direction(message), plain)


@exercise("Game", points=1)
def test_new_game_draws(Game):
    """new_game draws a secret from 1 to 100."""
    player, secrets = Player(Game), set()
    for _ in range(1500):
        player.game.new_game()
        secrets.add(player.game.secret)
    if secrets != set(range(1, 101)):
        got = f"Secrets went from {min(secrets)} to {max(secrets)}"
        fail(
            f"I called new_game 1500 times. {got}, with {len(secrets)} different in all.",
            "Every number from 1 to 100 should come up, and no other. randint includes both ends.",
        )


@exercise("Game", points=1)
def test_hints(Game):
    """A miss opens a pop-up that says higher or lower."""
    for secret, guess in [(42, 9), (42, 100), (80, 79), (2, 1), (15, 16)]:
        player = Player(Game)
        player.set_secret(secret)
        message = player.guess(guess)
        wanted, said = "higher" if guess < secret else "lower", way_of(message)
        if said != wanted:
            nudge = "Yours points the other way." if said else "Use that word in the message."
            if not said and mask(message) == mask(player.guess_quietly("")):
                nudge = "It took my number for a typo. Do you read the entry before you clear it?"
            if not said and guess in (1, 100):
                nudge = "1 and 100 are both fair guesses. Does your range test let them in?"
            player.fail(f"The pop-up should tell me to go {wanted}.", nudge)


@exercise("Game", points=1)
def test_win_gives_the_count(Game):
    """A win opens a pop-up with the number of guesses."""
    for misses in ([20, 90], [20, 90, 30, 80], [*range(20, 31), 90]):
        player = Player(Game)
        message, missed = player.win(42, misses)
        count = len(misses) + 1
        if mask(message) in missed:
            player.fail("That was the secret, but the pop-up treats it as a miss.")
        if any(mask(line) in missed for line in message.split("\n") if way_of(line)):
            player.fail("I won, and got a hint as well. Use if, elif and else, so only one runs.")
        if not mentions(message, count):
            nudge = "Keep a count on self, and put it in the message with an f-string."
            if mentions(message, count - 1):
                nudge = "The winning guess counts too."
            elif mentions(message, 0):
                nudge = "Does the count go up? Is it shown before new_game puts it back to 0?"
            player.fail(f"I took {count} guesses, and the pop-up should say so.", nudge)


@exercise("Game", points=1)
def test_typos_are_free(Game):
    """Anything but a whole number from 1 to 100 gets its own pop-up, and is not counted."""
    won, missed = Player(Game).win(42, [20, 90])
    for typo in ("banana", "", "4.5", "0", "101"):
        player = Player(Game)
        player.set_secret(42)
        if mask(player.guess(typo)) in {mask(won), *missed}:
            player.fail("That is not a whole number from 1 to 100, so it needs its own message.")
        player.guess(20)
        player.guess(90)
        message = player.guess(42)
        if mentions(message, 3) < mentions(won, 3):
            player.fail("Only 3 of those were real guesses. Count after the checks, not before.")


@exercise("Game", points=1)
def test_entry_is_cleared(Game):
    """The entry is empty again after a miss, a typo and a win."""
    player = Player(Game)
    player.set_secret(42)
    for text in (20, 90, "banana", 500, 42):
        player.guess(text)
        if left := player.find("Entry").text:
            player.fail(
                f'The entry still holds "{left}".',
                "Clear it with .delete(0, tk.END) straight after reading it, before any return.",
            )


@exercise("Game", points=1)
def test_win_starts_a_new_game(Game):
    """After a win there is a new secret, and the count starts again."""
    player, next_secrets = Player(Game), set()
    first, _ = player.win(42, [20, 90])
    for _ in range(4):
        next_secrets.add(player.game.secret)
        message, _ = player.win(42, [20, 90])
        if not mentions(message, 3) and mentions(first, 3):
            player.fail(
                "This game took 3 guesses. After a win, new_game should reset the count.",
                "Does it? And is it called, with its brackets?",
            )
    if next_secrets == {42}:
        fail("After each win the secret stayed the same. Call self.new_game(), with its brackets.")


def shown_guess(visitor):
    text = visitor.find("Label").text
    numbers = re.findall(r"-?\d+(?:\.\d+)?", text)
    visitor.story.append(f"    Label: {text}")
    if len(numbers) != 1:
        visitor.fail("The label should hold exactly one number: the guess.")
    if "." in numbers[0]:
        visitor.fail("A guess should be a whole number. Halve with //.")
    return int(numbers[0])


@exercise("MindReader", stretch=True)
def test_reads_minds(MindReader):
    """It reaches any number by its seventh guess."""
    for number in (73, 100, 1, *range(2, 100, 7)):
        visitor = Visitor(MindReader)
        visitor.story = [f"I thought of {number}."]
        guesses = [shown_guess(visitor)]
        while guesses[-1] != number:
            if len(guesses) == 7:
                visitor.fail("That is seven guesses. Does each halve what is still possible?")
            if visitor.click("Higher" if number > guesses[-1] else "Lower"):
                visitor.fail("I was honest, and my number is still possible: no pop-up yet.")
            guesses.append(shown_guess(visitor))
            if guesses[-1] == guesses[-2]:
                visitor.fail(
                    "The label did not change.",
                    "Rule the old guess out, then show the new one with .config(text=...).",
                )
            if guesses[-1] in guesses[:-1]:
                visitor.fail("It has guessed that before. Rule the old guess out, then ask anew.")


@exercise("MindReader", stretch=True)
def test_spots_a_cheat(MindReader):
    """When no number is left, a pop-up says so."""
    for button in ("Higher", "Lower"):
        visitor = Visitor(MindReader)
        if not any(visitor.click(button) for _ in range(7)):
            visitor.fail("No number from 1 to 100 fits those clicks, but no pop-up opened.")
