from tests.worksheets.cases import Cases, Wrong


def function(header):
    return lambda *lines: "\n    ".join([f"def {header}:", *lines])


def chain(*branches, otherwise=None):
    """The lines of a body that returns the word of its first true test."""
    lines = [f"if {test}: return {word!r}" for test, word in branches]
    return [*lines, f"return {otherwise!r}"] if otherwise else lines


compare = function("compare(guess, secret)")
medal = function("medal_for(n)")
near = function("is_near_miss(guess, secret)")
stop = function("time_to_stop(guess, secret, left)")
warmer = function("warmer_or_colder(previous, guess, secret)")

LOW, HIGH = ("guess < secret", "low"), ("guess > secret", "high")
GOLD, SILVER, BRONZE = ("n <= 3", "gold"), ("n <= 5", "silver"), ("n <= 7", "bronze")
GAPS = "old, new = abs(previous - secret), abs(guess - secret)"
WIN, WARM, COLD = ("new == 0", "correct"), ("new < old", "warmer"), ("new > old", "colder")

CASES = {
    "compare": Cases(
        right=[
            compare(*chain(("guess == secret", "correct"), HIGH, otherwise="low")),
            compare("print('Hmm')", *chain(HIGH, LOW, otherwise="correct")),
            compare("return ['correct', 'high', 'low'][(guess > secret) - (guess < secret)]"),
        ],
        wrong=[
            Wrong(
                "swapped",
                compare(*chain((LOW[0], "high"), (HIGH[0], "low"), otherwise="correct")),
                "low and high swapped",
            ),
            Wrong(
                "or equal",
                compare(*chain(("guess <= secret", "low"), HIGH, otherwise="correct")),
                "lands in the low branch",
            ),
            Wrong("no win", compare(*chain(LOW, HIGH)), "without reaching a return"),
            Wrong("print", compare("if guess < secret: print('low')"), "use return"),
            Wrong(
                "capitals",
                compare(*chain((LOW[0], "Low"), (HIGH[0], "High"), otherwise="Correct")),
                "Capitals",
            ),
            Wrong(
                "the lesson's words",
                compare(*chain((LOW[0], "Too low!"), (HIGH[0], "Too high!"), otherwise="Got it!")),
                "Return just",
            ),
            Wrong(
                "its own secret",
                compare("secret = 42", *chain(LOW, HIGH, otherwise="correct")),
                "values that were passed in",
            ),
            Wrong("one =", compare("if guess = secret:", "    return 'correct'"), "use =="),
            Wrong("no quote marks", compare("if guess < secret: return low"), "needs quote marks"),
            Wrong(
                "is",
                compare(*chain(("guess is secret", "correct"), LOW, otherwise="high")),
                "with `==`",
            ),
        ],
    ),
    "medal_for": Cases(
        right=[
            medal(*chain(("n > 7", "no medal"), ("n > 5", "bronze"), GOLD, otherwise="silver")),
            medal(*chain(("n == 6 or n == 7", "bronze"), GOLD, SILVER, otherwise="no medal")),
        ],
        wrong=[
            Wrong(
                "silver first",
                medal(*chain(SILVER, GOLD, BRONZE, otherwise="no medal")),
                "test for silver is true as well",
            ),
            Wrong(
                "only gold moved",
                medal(*chain(GOLD, BRONZE, SILVER, otherwise="no medal")),
                "test for bronze is true as well",
            ),
            Wrong(
                "strictly less",
                medal(*chain(("n < 3", "gold"), SILVER, BRONZE, otherwise="no medal")),
                "just enough for gold",
            ),
            Wrong("no else", medal(*chain(GOLD, SILVER, BRONZE)), "without reaching a return"),
            Wrong(
                "4 or 5",
                medal(*chain(GOLD, ("n == 4 or 5", "silver"), BRONZE, otherwise="no medal")),
                "`or 5` always",
            ),
            Wrong(
                "exactly 3",
                medal(*chain(("n == 3", "gold"), SILVER, BRONZE, otherwise="no medal")),
                "not only for exactly 3",
            ),
            Wrong(
                "signs turned",
                medal(*chain(("n >= 3", "gold"), otherwise="no medal")),
                "from the top with 6",
            ),
        ],
    ),
    "is_near_miss": Cases(
        right=[
            near("return guess != secret and secret - 3 <= guess <= secret + 3"),
            near("if guess == secret or abs(secret - guess) > 3: return False", "return True"),
        ],
        wrong=[
            Wrong("no abs", near("return guess != secret and guess - secret <= 3"), "either side"),
            Wrong("a hit counts", near("return abs(guess - secret) <= 3"), "not a miss at all"),
            Wrong("strictly less", near("return 0 < abs(guess - secret) < 3"), "including 3"),
            Wrong("or", near("return guess != secret or abs(guess - secret) <= 3"), "need `and`"),
            Wrong("text", near("return str(0 < abs(guess - secret) <= 3)"), "without them"),
            Wrong(
                "never False",
                near("if 0 < abs(guess - secret) <= 3: return True"),
                "without reaching a return",
            ),
            Wrong("small t", near("if 0 < abs(guess - secret) < 4: return true"), "with a capital"),
            Wrong("abs of two", near("return 0 < abs(guess, secret) < 4"), "takes one number"),
            Wrong("1 or 2", near("return abs(guess - secret) == 1 or 2 or 3"), "whole question"),
        ],
    ),
    "time_to_stop": Cases(
        right=[
            stop("return not (guess != secret and left > 0)"),
            stop("if guess == secret: return True", "return left < 1"),
        ],
        wrong=[
            Wrong("still prints", stop("print(guess == secret or left == 0)"), "use return"),
            Wrong("still and", stop("return guess == secret and left == 0"), "one reason enough"),
            Wrong("only a win", stop("return guess == secret"), "no attempts left"),
            Wrong("too soon", stop("return guess == secret or left <= 1"), "game goes on"),
        ],
    ),
    "warmer_or_colder": Cases(
        right=[warmer(GAPS, *chain(WIN, ("new == old", "same"), COLD, otherwise="warmer"))],
        wrong=[
            Wrong(
                "win last",
                warmer(GAPS, *chain(WARM, COLD, WIN, otherwise="same")),
                "before anything else",
            ),
            Wrong("no tie", warmer(GAPS, *chain(WIN, WARM, otherwise="colder")), "equally far"),
            Wrong(
                "no abs",
                warmer(GAPS.replace("abs", "-"), *chain(WIN, WARM, COLD, otherwise="same")),
                "whichever side",
            ),
            Wrong(
                "backwards",
                warmer(GAPS, *chain(WIN, ("new < old", "colder"), otherwise="warmer")),
                "smaller gap is warmer",
            ),
        ],
    ),
}
