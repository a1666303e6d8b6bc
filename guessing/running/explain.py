"""Put a run into words that a beginner can use."""

import re

from guessing.running.run import Line, Run
from guessing.running.stand_ins import KitImport
from guessing.text import clip, plain, quote

COMPARE_WITH_TWO = "One = stores a value. To ask whether two are equal, use ==."
# The first whose pattern is in the error's text, or in the learner's line, is used.
NUDGES = [
    (KitImport, "", "Write your own: that is what earns the points."),
    (IndentationError, "", "Lines inside a def, an if or a loop start four spaces further in."),
    (SyntaxError, "outside function", "Indent the return line, so that it is inside your def."),
    (SyntaxError, r"lambda.*\breturn\b", "A lambda has no return: it hands its value back itself."),
    (
        SyntaxError,
        r"lambda.*(elif|: *if)\b",
        "In a lambda, choose with `a if test else b`; no elif.",
    ),
    (
        SyntaxError,
        "expected 'else'",
        "A conditional expression needs its else: `a if test else b`.",
    ),
    (SyntaxError, r"\belse +if\b", "Python spells else if as one word: elif."),
    (SyntaxError, r"\n *else +[^:]", "else takes no test of its own. Use elif, or a plain else:."),
    (SyntaxError, "=[<>]", "The = comes second: <= and >=."),
    (SyntaxError, "is parameter and global", "A parameter can't be global. Use another name."),
    (SyntaxError, "(properly in|outside) loop", "break and continue work only inside a loop."),
    (SyntaxError, "Lambda expression param", "A lambda's parameters have no brackets round them."),
    (SyntaxError, "default.* follows", "Parameters with defaults come last."),
    (SyntaxError, r"\nglobal \w+ *[-+]?=", "global goes on a line of its own."),
    (SyntaxError, r"\nassert [^(]*(\(.*\))? *=[^=]", COMPARE_WITH_TWO),
    (SyntaxError, r"\(.*[-+]=", "+= makes a line of its own. Inside a call, use a plain +."),
    (SyntaxError, r"\n%", "A line that starts with % is for Jupyter. Give it a cell of its own."),
    (SyntaxError, r"\nprint [^(]", "print needs brackets round what it shows."),
    (SyntaxError, "expected ':'", "A line that starts a block ends with a colon."),
    (SyntaxError, "'=='", COMPARE_WITH_TWO),
    (SyntaxError, "invalid character '[×÷]", "Python multiplies with * and divides with /."),
    (SyntaxError, "invalid character '[“”‘’]", "Python needs plain, straight quote marks."),
    (SyntaxError, "invalid character", "That character can appear only inside quote marks."),
    (
        SyntaxError,
        r"\b(and|or) +[<>=!]",
        "Each side of and or or is a whole test: x > 0 and x < 4.",
    ),
    (SyntaxError, r"\.\.\. *\w", "Delete the three dots: your code goes in their place."),
    (SyntaxError, "", "Python can't read that line. Is a colon, bracket or quote missing?"),
    (UnboundLocalError, "", "Inside the function, this name is used before it is given a value."),
    (NameError, "'(rand(int|range|om)|choice|tk)'", "Is the line that imports it missing?"),
    (NameError, "'(true|false|none)'", "True, False and None start with a capital letter."),
    (NameError, "", "Python does not know that name. Check its spelling; text needs quote marks."),
    (RecursionError, "", "It keeps calling itself. Does every call get closer to a base case?"),
    (TypeError, "not supported between.*'str'", "Text is not a number. Is an int(...) missing?"),
    (TypeError, "concatenate|operand.*'str'", "Text and numbers don't mix. Try an f-string."),
    (TypeError, "'list' object is not callable", "To get an item of a list, use square brackets."),
    (TypeError, "'(int|str)' object is not callable", "That is no function. Is a * or + missing?"),
    (TypeError, "(function|method).*not subscriptable", "To call a function, use round brackets."),
    (TypeError, "'NoneType' is not", "It is None. Is a return missing, or was .append() stored?"),
    (TypeError, "'NoneType'", "Something here is None. Does a function lack its return?"),
    (TypeError, "positional argument", "A call needs one value for each name in the def line."),
    (ValueError, "invalid literal", "int() can't read that text. try and except can catch this."),
]


def quote_run(run: Run) -> str:
    """The transcript. Of a flood, only its start."""
    if not run.ran_away:
        return quote(run.transcript)
    flood = run.screens[-1]
    lines = flood.split("\n")
    start = "\n".join([*lines[:3], "⋮"] if len(lines) > 4 else lines)
    return quote(run.transcript.removesuffix(flood) + start)


def what_went_wrong(run: Run, nudge: str = "") -> str:
    """Why a run did not finish, at which of the learner's lines, and what to try."""
    if run.error:
        name = type(run.error).__name__
        said = clip(re.sub(r"\w+\.<locals>\.", "", plain(_message(run.error))), 300)
        what = said if isinstance(run.error, KitImport) else f"Python stopped with {name}: {said}"
        line = run.line.text if run.line and isinstance(run.error, SyntaxError) else ""
        usual = next(
            (
                advice
                for kind, words, advice in NUDGES
                if isinstance(run.error, kind) and re.search(words, f"{said}\n{line}")
            ),
            "",
        )
    else:
        what, usual = ENDINGS[run.ending]
    return "\n".join(filter(None, [what.rstrip(": "), _where(run.line), nudge or usual]))


ENDINGS = {
    "looping": (
        "Your code went round and round without end, so I stopped it.",
        "What is meant to end this loop, and does anything inside the loop change it?",
    ),
    "flooding": (
        "Your code kept printing without end, so I stopped it.",
        "What is meant to end the loop around this line? Does it ever ask for anything new?",
    ),
    "swelling": (
        "Your code kept using more and more memory, so I stopped it.",
        "Is something growing inside a loop that never ends?",
    ),
    "waiting": (
        "Your code called input() when I had nothing more to type.",
        "Should it be asking here? A function's arguments arrive without any input().",
    ),
    "exited": (
        "Your code called exit(), which shuts down the whole program.",
        "To leave a function, use return.",
    ),
}


def _message(error: BaseException) -> str:
    if isinstance(error, RecursionError):
        return "too many calls inside calls"
    try:
        return str(error.msg if isinstance(error, SyntaxError) else error)
    except Exception:  # a learner's own exception class can fail here too
        return ""


def _where(line: Line | None) -> str:
    return f"    line {line.number}:  {clip(plain(line.text))}" if line else ""
