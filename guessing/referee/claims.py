"""What a program says about itself: its range, its attempts, how to quit."""

import re
import unicodedata
from functools import lru_cache

from guessing.text import plain

WORDS = "zero one two three four five six seven eight nine ten eleven twelve".split()  # noqa: SIM905
NUMBER_WORDS = {word: str(number) for number, word in enumerate(WORDS)} | {
    "fifteen": "15",
    "twenty": "20",
    "thirty": "30",
    "fifty": "50",
    "(?:a|one) hundred|hundred": "100",
    "(?:a|one) thousand|thousand": "1000",
}
TRIES = (
    r"(?:attempts?|tries|try|guess(?:es)?|chances?|li[fv]es?|turns?|goes|shots?|trials?"
    r"|opportunities|intentos?|oportunidades|vidas|tentativas?|essais?|tentatives?|versuche?"
    r"|tentativi|pogingen|попыт\w+|次机会)"
)
RANGE = re.compile(
    r"(?<![\w.])(-?\d+)\)?(?: ?\(?(?:inclusive|included)\)?)?\s*"
    r"(?:(?:up )?to|and|through|thru|till|until|&|-+>?|–|—|~|\.{2,3}|…|y|al?|e|et|à|und|bis|en|tot"
    r"|до|и)\s*\(?(-?\d+)(?![\d.]\d)"
    r"|[(\[]\s*(-?\d+)\s*,\s*(-?\d+)\s*[)\]]|between (-?\d+) ?, ?(-?\d+)"
    r"|(\d+) ?[到至~～-] ?(\d+)"
)
COUNTED_THINGS = (
    r" (?:attempts|tries|guesses|chances|lives|turns|points|players|seconds)\b(?! ?[:lr])"
)
# A singular counts only after 1: "up to 100, guess it" promises nothing.
PLURAL = r"\w+(?:[^s]s\b|\(s\)|[^a-z\W])|versuche|tentativi"
COUNTED = rf"(\d+) ?(?:[a-z]+ )?(?={TRIES})(?:(?<=\b1 )|{PLURAL})"
LIMITS = [
    r"\b(?:you(?:'ve| will|'ll| only)* (?:have|get|got|are allowed|are given|be given)|give you"
    r"|only(?: gets?| ha(?:ve|s))?|max(?:imum)?|up to|limit(?:ed)?(?: "
    r"of| to| is)?|tienes|você tem|tem|vous avez|tu as"
    r"|du hast|hai|у вас)(?: (?:only|just|got|exactly|a|total|max\w*|of|up|to))*"
    rf"[^\w\n]+{COUNTED}",
    rf"(\d+) ?(?:more )?{TRIES}(?:\(s\))? (?:are |is )?(?:left|remain\w*|allowed|only|restantes?)"
    r"\b(?! ?[:=]? ?\d)",
    rf"{TRIES} (?:left|remaining|allowed|restantes?)(?: is| are)?[ :=>-]*(\d+)",
    rf"(?:remaining|max\w*|allowed) (?:number of )?{TRIES}(?<=[^s]s)(?: is| are)?[ :=>-]*(\d+)",
    rf"{TRIES}[ :#(\[]*(?:no\W*|number )?\d+ ?(?:/|of|out of|de) ?(\d+)",
    r"有(\d+)次",
    rf"(?:^|[.!] ){COUNTED}[.!]",
]
DARE = (
    rf"\b(?:in|within|with)(?: just| only)? {COUNTED}"
    rf"|(?:total|number of|no\W* of) {TRIES}(?: is| are)?[ :=>-]+(\d+)"
)
SCORING = r"best|record|score|bonus|point|star|average|prize|medal|extra|hint|\bif\b"
QUITTING = r"\b(?:quit|exit|stop|give up|end the|to end|leave|salir|sair|quitter)"
NEW_ROUND = (
    r"play again|(?:new|another|next|different) (?:\w+ )?(?:number|game|round|secret|one)|restart"
    r"|replay|once more|one more (?:game|round)|start(?:ing)? (?:over|again)|otra vez|de nuevo"
    r"|novamente|rejouer|nochmal|再[玩来]"
)
LOSING = (
    r"\b(?:lose|lost|loser|sorry|failed|better luck|unlucky|too bad|didn't|did not|couldn't"
    r"|(?:ran|run|are|'re) out of|out of (?:tries|attempts|guesses|turns|lives|chances)|perdiste)"
)


@lru_cache(maxsize=512)
def mask(text: str) -> str:
    """The wording alone: no colour, spacing or particular numbers."""
    lines = (" ".join(line.split()) for line in plain(text).casefold().split("\n"))
    return re.sub(r"-?\d+(?:\.\d+)?", "#", "\n".join(filter(None, lines)))


def worded_lines(text: str) -> set[str]:
    return {line for line in mask(text).split("\n") if any(map(str.isalpha, line))}


def mentions(text: str, number: int) -> int:
    """How often `number` stands in the text."""
    return re.findall(r"\d+", _in_digits(text, words=False)).count(str(abs(number)))


@lru_cache(maxsize=512)
def says(pattern: str, text: str) -> bool:
    return re.search(pattern, plain(text).casefold().replace("’", "'")) is not None


def stated_ranges(text: str) -> list[tuple[int, int]]:
    text = re.sub(r"(?<=\d)[-–]+(?=\d)", " to ", _in_digits(text))
    ranges = []
    for found in RANGE.finditer(text):
        low, high = (int(end) for end in found.groups() if end is not None)
        of_something_else = re.match(COUNTED_THINGS, text[found.end() :])
        if low < high and not of_something_else:
            ranges.append((low, high))
    return ranges


def stated_limits(text: str) -> list[int]:
    """Firm statements of how many attempts there are, or are left."""
    text = _in_digits(text)
    return [int(n) for pattern in LIMITS for n in re.findall(pattern, text, re.M) if int(n)]


def dared_tries(text: str) -> list[int]:
    """Counts that may be a limit, or only something to aim for."""
    lines = (line for line in _in_digits(text).split("\n") if not re.search(SCORING, line))
    return [int(a or b) for line in lines for a, b in re.findall(DARE, line)]


def counted_tries(text: str) -> list[int]:
    """Any number next to a word for attempts. Enough to clear a program, never to accuse it."""
    pairs = re.findall(rf"(\d+)\W*(?:\w+ )?(?:{TRIES}|times)|{TRIES}\W+(\d+)", _in_digits(text))
    return [int(before or after) for before, after in pairs]


@lru_cache(maxsize=64)
def _in_digits(text: str, *, words: bool = True) -> str:
    text = unicodedata.normalize("NFKC", plain(text)).casefold().replace("’", "'")
    text = re.sub(r"(?<=\d),(?=000\b)", "", text)
    text = re.sub(r"\d{19,}", "#", text)
    for word, digits in reversed(NUMBER_WORDS.items() if words else {}.items()):
        text = re.sub(rf"\b(?:{word})\b", digits, text)
    return text
