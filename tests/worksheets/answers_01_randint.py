from tests.worksheets.cases import Cases, Wrong


def function(header):
    def with_body(*lines, before="import random"):
        return "\n    ".join([f"{before}\ndef {header}:", *lines])

    return with_body


pick = function("pick_secret(low, high)")
count = function("how_many_secrets(low, high)")
banner = function("attempt_banner(attempt, attempts)")
dice = function("roll_two_dice()")
steps = function("pick_in_steps(first, step, count)")

CASES = {
    "pick_secret": Cases(
        right=[
            pick("return random.randrange(low, high + 1)"),
            pick("return random.choice(range(low, high + 1))"),
            pick("return random.sample(list(range(low, high + 1)), 1)[0]"),
            pick("return low + int(random.random() * (high - low + 1))"),
            pick("return int(low + random.random() * (high - low + 1))"),
            pick("return round(random.uniform(low, high))"),
            pick("return low + secrets.randbelow(high - low + 1)", before="import secrets"),
            pick("random.seed()", "return randint(low, high)"),
            pick("return randint(low, high)", before="import random\nrandom.seed(3)"),
            pick("secret = randint(low, high)", "print('Shh! ' * 200)", "return secret"),
            "pick_secret = lambda a, b: randint(a, b)",
        ],
        wrong=[
            Wrong("randrange", pick("return random.randrange(low, high)"), "top is left out"),
            Wrong("minus one", pick("return randint(low, high - 1)"), "top is left out"),
            Wrong(
                "scaled short",
                pick("return low + int(random.random() * (high - low))"),
                "top is left out",
            ),
            Wrong("plus one", pick("return randint(low + 1, high)"), "bottom is left out"),
            Wrong("one too far", pick("return randint(low, high + 1)"), "one too far"),
            Wrong("one too early", pick("return randint(low - 1, high)"), "below the bottom"),
            Wrong("1 to 100", pick("return randint(1, 100)"), "not fixed numbers"),
            Wrong("1 to 6", pick("return randint(1, 6)"), "not fixed numbers"),
            Wrong("always from 1", pick("return randint(1, high)"), "Does it use `low`"),
            Wrong("always to 100", pick("return randint(low, 100)"), "too far up"),
            Wrong("seed inside", pick("random.seed(7)", "return randint(low, high)"), "The seed"),
            Wrong("print", pick("print(randint(low, high))"), "only shows"),
            Wrong("no return", pick("randint(low, high)"), "gave nothing back"),
            Wrong("constant", pick("return 42"), "42 every time"),
            Wrong(
                "picked once",
                pick("return secret", before="secret = randint(1, 100)"),
                "inside your function",
            ),
            Wrong("ends only", pick("return random.choice([low, high])"), "in between"),
            Wrong("decimal", pick("return random.uniform(low, high)"), "one whole number"),
            Wrong("text", pick("return f'{randint(low, high)}'"), "gave back text"),
            Wrong("not called", pick("return randint"), "with brackets"),
            Wrong("ends swapped", pick("return randint(high, low)"), "smaller number first"),
            Wrong("calls itself", pick("return pick_secret(low, high)"), "call `randint`"),
        ],
    ),
    "how_many_secrets": Cases(
        right=[count("return high - (low - 1)"), count("return len(range(low, high + 1))")],
        wrong=[
            Wrong("still short", count("gap = high - low", "return gap"), "one too few"),
            Wrong("the wrong way", count("return high - low - 1"), "in between"),
            Wrong("one for each end", count("return high - low + 2"), "one too many"),
            Wrong("just high", count("return high"), "starts at 1"),
            Wrong("backwards", count("return low - high + 1"), "back to front"),
        ],
    ),
    "attempt_banner": Cases(
        right=[
            banner(
                "start = 'Attempt ' + str(attempt) + ' of ' + str(attempts)",
                "return start + ', then ' + str(attempts - attempt) + ' more'",
            )
        ],
        wrong=[
            Wrong(
                "no f",
                banner("return 'Attempt {attempt} of {attempts}, then {attempts - attempt} more'"),
                "an `f` before",
            ),
            Wrong(
                "no braces",
                banner("return f'Attempt {attempt} of {attempts}, then attempts - attempt more'"),
                "round it",
            ),
            Wrong(
                "print",
                banner("print(f'Attempt {attempt} of {attempts}, then {attempts - attempt} more')"),
                "use return",
            ),
            Wrong(
                "backwards",
                banner("return f'Attempt {attempt} of {attempts}, then {attempt - attempts} more'"),
                "back to front",
            ),
            Wrong("commas", banner("return 'Attempt', attempt, 'of', attempts"), "Commas join"),
            Wrong("the example", banner("return 'Attempt 3 of 7, then 4 more'"), "example's"),
            Wrong(
                "sum outside",
                banner("return f'Attempt {attempt} of {attempts}, then {attempts}-{attempt} more'"),
                "inside one pair",
            ),
            Wrong(
                "swapped",
                banner("return f'Attempt {attempts} of {attempt}, then {attempts - attempt} more'"),
                "changed places",
            ),
        ],
    ),
    "roll_two_dice": Cases(
        right=[
            dice("return randint(1, 6) + randint(1, 6)"),
            dice("return sum(random.choices(range(1, 7), k=2))"),
            dice("return 2 + random.randrange(6) + int(random.random() * 6)"),
        ],
        wrong=[
            Wrong("doubled", dice("return 2 * randint(1, 6)"), "one roll, doubled"),
            Wrong("one big dice", dice("return randint(2, 12)"), "7 in six ways"),
            Wrong("from zero", dice("return randint(0, 6) + randint(0, 6)"), "each showing 1 to 6"),
            Wrong("both dice", dice("return randint(1, 6), randint(1, 6)"), "one whole number"),
        ],
    ),
    "pick_in_steps": Cases(
        right=[
            steps("return random.randrange(first, first + step * count, step)"),
            steps("return first - step + step * randint(1, count)"),
        ],
        wrong=[
            Wrong("too many", steps("return first + step * randint(0, count)"), "one choice too"),
            Wrong("skips first", steps("return first + step * randint(1, count)"), "itself never"),
            Wrong(
                "no steps",
                steps("return randint(first, first + step * (count - 1))"),
                "between the steps",
            ),
            Wrong("from zero", steps("return step * randint(0, count - 1)"), "start from `first`"),
        ],
    ),
}
