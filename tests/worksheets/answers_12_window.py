from tests.worksheets.cases import Cases, Wrong

GREETER = """
class Greeter(tk.Tk):
    def __init__(self):
        super().__init__()
        self.entry = tk.Entry(self)
        self.entry.pack()
        self.label = tk.Label(self, text="Who are you?")
        self.label.pack()
        tk.Button(self, text="Greet", command=self.greet).pack()

    def greet(self):
        self.label.config(text=f"Hello, {self.entry.get()}!")
"""
KEEPER = """
class CountingKeeper(SecretKeeper):
    def __init__(self, secret):
        super().__init__(secret)
        self.asked = 0

    def answer(self, guess):
        self.asked += 1
        return super().answer(guess)
"""
GAME = """
class Game(tk.Tk):
    def __init__(self):
        super().__init__()
        self.entry = tk.Entry(self)
        self.entry.pack()
        self.entry.bind("<Return>", lambda event: self.reply())
        tk.Button(self, text="Enter", command=self.reply).pack()
        self.new_game()

    def new_game(self):
        self.secret = randint(1, 100)
        self.count = 0

    def reply(self):
        text = self.entry.get()
        self.entry.delete(0, "end")
        if not text.isdigit() or not 1 <= int(text) <= 100:
            messagebox.showerror("Higher or lower", "Numbers from 1 to 100, please.")
            return
        guess = int(text)
        self.count += 1
        if guess == self.secret:
            messagebox.showinfo("Higher or lower", f"{guess} it is! That took {self.count}.")
            self.new_game()
        elif guess < self.secret:
            messagebox.showinfo("Higher or lower", "HIGHER!")
        else:
            messagebox.showinfo("Higher or lower", "LOWER!")
"""
GAME_IN_A_FRAME = """
from tkinter import *
from tkinter import ttk
from tkinter.messagebox import showinfo
import random

class Game(Frame):
    def __init__(self, parent=None):
        Frame.__init__(self, parent, bg="white")
        self.master.title("Guess")
        self.pack(fill=BOTH)
        self.text = StringVar()
        ttk.Entry(self, textvariable=self.text).grid(row=0, column=0, sticky=W)
        ttk.Button(self, text="Enter", command=self.reply).grid(row=0, column=1)
        self.new_game()

    def new_game(self):
        self.secret, self.tried = random.randrange(100) + 1, []

    def reply(self):
        try:
            guess = int(self.text.get())
            if guess not in range(1, 101):
                raise ValueError
        except ValueError:
            showinfo(message=f"{self.text.get()!r} will not do.")
        else:
            self.tried.append(guess)
            if guess == self.secret:
                showinfo(message=f"Yes! Guesses: {len(self.tried)}")
                self.after(0, self.new_game)
            else:
                way = "lower" if guess < self.secret else "higher"
                showinfo(message=f"Your guess is {way} than my number.")
        finally:
            self.text.set("")
"""
MIND_READER = """
class MindReader(tk.Tk):
    def __init__(self):
        super().__init__()
        self.left = list(range(1, 101))
        self.label = tk.Label(self, text=self.middle())
        self.label.pack()
        tk.Button(self, text="Lower", command=lambda: self.keep(-1)).pack()
        tk.Button(self, text="Higher", command=lambda: self.keep(1)).pack()

    def middle(self):
        return self.left[len(self.left) // 2]

    def keep(self, way):
        self.left = [n for n in self.left if (n - self.middle()) * way > 0]
        if self.left:
            self.label["text"] = self.middle()
        else:
            messagebox.showinfo("Oi", "Cheat!")
"""


def slip(code, mistake, old, new, says):
    """A right answer with one thing changed."""
    assert old in code
    return Wrong(mistake, code.replace(old, new), says)


CLEAR, COUNT = '        self.entry.delete(0, "end")\n', "        self.count += 1\n"

CASES = {
    "Greeter": Cases(
        right=[GREETER, GREETER.replace("self.greet)", "lambda: self.greet())")],
        wrong=[
            slip(GREETER, "label not packed", "self.label.pack()", "", "can't see any Label"),
            slip(GREETER, "handler called", "self.greet)", "self.greet())", "call it at once"),
            slip(GREETER, "no command", ", command=self.greet", "", "as its command"),
            slip(
                GREETER,
                "made and packed at once",
                '?")\n        self.label.pack()',
                '?").pack()',
                ".pack() gives back None",
            ),
        ],
    ),
    "CountingKeeper": Cases(
        right=[
            KEEPER.replace("super().__init__(secret)", "SecretKeeper.__init__(self, secret)"),
            """
            class CountingKeeper(SecretKeeper):
                asked = 0

                def answer(self, number):
                    verdict = super().answer(number)
                    self.asked = self.asked + 1
                    return verdict
            """,
        ],
        wrong=[
            slip(KEEPER, "no parent", "(SecretKeeper)", "", "does not inherit"),
            slip(KEEPER, "no super", "super().__init__(secret)", "", "replaces the parent's"),
            slip(KEEPER, "secret not passed", "__init__(secret)", "__init__()", "pass it on"),
            slip(KEEPER, "no return", "return ", "", "return it in turn"),
            slip(KEEPER, "calls itself", "super().answer", "self.answer", "this very method"),
            slip(KEEPER, "count stuck", "+= 1", "= 1", "it should be 4"),
            slip(
                KEEPER,
                "passes self",
                "().__init__(secret",
                "().__init__(self, secret",
                "self for you",
            ),
            slip(KEEPER, "bare super", "super().answer", "super.answer", "brackets of its own"),
            slip(
                KEEPER,
                "bare super in init",
                "super().__init__",
                "super.__init__",
                "brackets of its own",
            ),
        ],
    ),
    "Game": Cases(
        right=[
            GAME,
            GAME_IN_A_FRAME,
            GAME.replace("HIGHER!", "Too low.").replace("LOWER!", "Too high."),
            GAME.replace("HIGHER!", "Too low.").replace("LOWER!", "Too high."),
        ],
        wrong=[
            slip(GAME, "never 100", "randint(1, 100)", "randint(1, 99)", "from 1 to 99"),
            slip(GAME, "local secret", "self.secret = r", "secret = r", "Is the self. there?"),
            slip(GAME, "text compared", "guess = int(text)", "guess = text", "always gives text"),
            slip(GAME, "hints swapped", "guess < self", "guess > self", "the other way"),
            slip(GAME, "title only", '"Higher or lower", "HI', '"HI', "a title first"),
            slip(GAME, "prints", "messagebox.showinfo", "print", "No pop-up opened"),
            slip(GAME, "100 refused", "<= 100", "< 100", "both fair guesses"),
            slip(GAME, "win not counted", "{self.count}", "{self.count - 1}", "counts too"),
            slip(GAME, "never cleared", CLEAR, "", 'still holds "20"'),
            slip(GAME, "one character cleared", '0, "end"', "0", 'still holds "0"'),
            slip(GAME, "any range", " or not 1 <= int(text) <= 100", "", "its own message"),
            slip(GAME, "no return", "            return\n", "", "and return"),
            slip(GAME, "if for elif", "elif guess", "if guess", "a hint as well"),
            slip(GAME, "new_game not called", "    self.new_game()\n        el", "el", "reset"),
            slip(GAME, "secret redrawn", COUNT, "        self.new_game()\n", "only after a win"),
            slip(GAME, "input", "self.entry.get()", "input()", "needs no input()"),
            slip(GAME, "no super", "super().__init__()", "", "super().__init__()"),
            slip(GAME.replace(COUNT, ""), "typo counted", CLEAR, CLEAR + COUNT, "real guesses"),
            slip(GAME, "module name", "randint", "random.randint", "by itself"),
            slip(GAME, "commas", '"HIGHER!"', '"Go", "higher"', "not print"),
            slip(
                GAME, "clears first", "        text =", CLEAR + "        text =", "before you clear"
            ),
            slip(GAME, "get not called", "self.entry.get()", "int(self.entry.get)", "add brackets"),
        ],
    ),
    "MindReader": Cases(
        right=[MIND_READER],
        wrong=[
            slip(MIND_READER, "counts up", "len(self.left) // 2", "0", "seven guesses"),
            slip(MIND_READER, "label stays", 'self.label["text"] =', "", "did not change"),
            slip(MIND_READER, "trusting", 'messagebox.showinfo("Oi", "Cheat!")', "pass", "fits"),
            slip(MIND_READER, "wrong button", '"Higher"', '"Up"', "Button that says Higher"),
            slip(MIND_READER, "as in ipywidgets", '["text"]', ".value", "did not change"),
        ],
    ),
}
