"""Which way does a hint point? When in doubt, there is no answer."""

import re
import unicodedata
from functools import lru_cache
from typing import Literal

Direction = Literal["up", "down"]  # where the hint sends the player next

SMALL = (
    "low|small|little|tiny|short|less|few|bajo|baja|pequen[oa]|baix[oa]|petit|bas|klein|niedrig"
    "|tief|wenig|basso|piccolo|laag|kecil|rendah"
)
BIG = (
    r"high|big|large|great|much(?! \w+er\b| less| more| low| small)|many|huge|alt[oa]|grande?|haut"
    "|gross|hoch|viel|groot|hoog|besar|tinggi"
)
SMALLER = (
    "lower|smaller|less(?:er)?|below|under|menor|mas (?:bajo|pequeno)|plus petit|kleiner|меньше"
)
BIGGER = (
    "higher|bigger|larger|greater|more|above|over|ma[yi]or|mas (?:alto|grande)|plus grand"
    "|grosser|hoher|больше"
)
TOO = "too?|very|bit|little|slightly|muy|demasiado|muito|trop|zu|troppo|te|terlalu"
MOVE = (
    "go(?:ing)?|try|aim|think|pick|choose|enter|guess|look|select|move|need|intenta|prueba"
    "|take|come|please input|elige|ingresa|introduce|tente|digite|essaie|essayez|versuche?"
)
THE_SECRET = (
    r"(?:my|secret|hidden|mystery|magic|target|actual|correct|right|random|winning|real|lucky"
    r"|generated|computer'?s) (?:number|num|value|one|answer)|mine|secret|target|the answer"
    r"|number (?:that )?i\b[\w' ]*?|numero secreto|mi numero|meu numero|mon nombre"
    r"|(?:meine|gesuchte) zahl|looking for|to (?:find|guess) is|thinking of|загаданно\w+"
    r"|what i|(?:i|computer) (?:picked|chose)|to be guessed|you(?:'re| are)? (?:after|seek|want)"
)
THE_GUESS = (
    r"your? ?\w* ?(?:guess(?:ed)?|number|answer|input|choice|entry|value)|(?:this|that) (?:guess"
    r"|number)|(?:number|value) (?:that )?you(?:'ve| have)? (?:guessed|entered|typed|chose\w*"
    r"|picked|gave)|(?:guessed|entered|given) (?:number|value)|the guess|(?<!to )guess (?:is|was)"
    r"|you(?:'re| are| were| went| have entered| entered| typed| chose| picked)"
    r"|^you enter|tu numero|seu (?:numero|chute|palpite)|(?:ваше|твое) число"
)
NO_CLAIM = r"\b(?:not|never|neither)\b|n't|(?:er|high|low) or (?:too )?(?:high|low|big|small)"

ORDERS: dict[Direction, str] = {
    "up": r"^(?:please )?(?:increase|raise)\b",
    "down": r"^(?:please )?(?:decrease|reduce|lower (?:your|the|it))\b",
}

# Set phrases, most of them in scripts with no spaces to go by.
ELSEWHERE: dict[Direction, str] = {
    "up": r"[太猜偏过][小低]|[小低]了|大一[点些]|小さすぎ|もっと大き|слишком (?:мал|низ)|너무 작"
    r"|\bc'est plus(?: que|$)",
    "down": r"[太猜偏过][大高]|[大高]了|小一[点些]|大きすぎ|もっと小さ"
    r"|слишком (?:бол|мног|выс)|너무 [크커큽]|\bc'est moins(?: que|$)",
}


def clauses(text: str) -> list[str]:
    """Lower case, without accents, cut at each full stop, comma or line."""
    text = re.sub(r"[\u0300-\u036f]", "", unicodedata.normalize("NFD", text.casefold()))
    text = unicodedata.normalize("NFC", text).replace("’", "'")
    parts = re.split(r"[\n.,;:!?()|–—！，。]| - |\bso\b|\bbut\b|(?<=number) (?=please \w)", text)
    return [" ".join(words) for part in parts if (words := re.findall(r"[\w'#]+", part))]


@lru_cache(maxsize=512)
def direction(reply: str, other_side: str = "") -> Direction | None:
    """Only what `reply` does not share with a reply from the other side can be the hint."""
    shared = set(clauses(other_side))
    found = {way for clause in clauses(reply) if clause not in shared for way in _ways(clause)}
    return found.pop() if len(found) == 1 else None


def _ways(clause: str) -> set[Direction]:
    if re.search(NO_CLAIM, clause):
        return set()
    if ordered := {way for way, pattern in ORDERS.items() if re.search(pattern, clause)}:
        return ordered
    ways = {way for way, pattern in ELSEWHERE.items() if re.search(pattern, clause)}
    sides: list[tuple[str, str, Direction, Direction]] = [
        (SMALL, SMALLER, "down", "up"),
        (BIG, BIGGER, "up", "down"),
    ]
    for plain, comparing, towards, away in sides:
        if re.search(rf"^(?:go|aim|think) (?:{plain})$", clause):
            ways.add(towards)
        elif re.search(rf"\b(?:{TOO}) (?:{plain})\b|^(?:{plain})$", clause):
            if re.search(rf"^(?:the )?(?:{THE_SECRET})(?: number)? is\b|\bthan your?\b", clause):
                continue  # "my number is a bit high" is not about the guess
            imperative = re.search(rf"^(?:please )?(?:{MOVE}) (?:a )?(?:bit|little|slight)", clause)
            ways.add(towards if imperative else away)
        elif re.search(rf"\b(?:{THE_GUESS}|#) (?:is |was )?(?:{plain})\b(?! than)", clause):
            ways.add(away)
        elif found := re.search(rf"\b(?:{comparing}|{towards})\b", clause):
            about = _about(clause[: found.start()], found[0], clause[found.end() :])
            ways |= {"secret": {towards}, "guess": {away}, "": set()}[about]
    return ways


def _about(before: str, word: str, after: str) -> str:
    """Does a word such as "higher" describe the secret (or the next move), or the guess?"""
    if word in ("more", "less", "over", "under", "up", "down") and re.match(
        r" (?:tr[yi]|attempt|guess|chance|time|li[fv]e|turn|go)", after
    ):
        return ""
    if re.search(rf"\b(?:{THE_GUESS})\b", after):
        return "secret" if not re.search(rf"\b(?:{THE_GUESS})\b", before) else ""
    if re.search(rf"\b(?:{THE_SECRET}|the number|actual|expected)\b", after):
        return "guess" if not re.search(rf"\b(?:{THE_SECRET})\b", before) else ""
    if re.search(r"\b(?:should|must|could|needs? to|has to|have to|make|can you)\b", before):
        return "secret"
    if re.search(r"\byou (?:\w+ )?guess (?:an? )?$", before) or (before, after) == ("", " guess"):
        return ""  # "you guess lower" and "lower guess" may be an order or a report
    # "You are close go higher": the subject nearest to the word is the one that counts.
    subjects = {
        "guess": rf"\b(?:{THE_GUESS})\b|^# (?:is|was)",
        "secret": (
            rf"\b(?:{THE_SECRET}|{MOVE}|(?:the number|el "
            r"numero|o numero|it) (?:is|es|e)|it'?s)\b"
        ),
    }
    ends = {who: [m.end() for m in re.finditer(words, before)] for who, words in subjects.items()}
    if any(ends.values()):
        return max(ends, key=lambda who: max(ends[who], default=0))
    if re.match(r" than (?:#|that|this)", after) or re.search(r"\b(?:it's|its|it is) ", before):
        return "secret"
    alone = re.fullmatch(r"(?:(?:no|nope|wrong|hint|just|a|bit|little|much|even|way) )*", before)
    return "secret" if alone and re.fullmatch(r"higher|lower|bigger|smaller|larger", word) else ""
