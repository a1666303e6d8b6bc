from guessing.checking import exercise, expect, try_call

HINTS = {
    "attempts_for": [
        "Run it and read the last line of the error. Is that the key that you meant to look up?",
        'Quote marks make text, so "name" is not the variable name. And level is not levels.',
        "Once those two are mended, ask before you look up:\n    if name not in levels:",
    ],
    "ignores_hint": [
        'Deal with the easy case first. What is the answer when level["hint"] is False?',
        "number % 2 is 1 for an odd number, and 0 for an even one.",
        "One is odd and the other even exactly when guess % 2 and secret % 2 are different.",
    ],
    "tally_scores": [
        "Start with an empty dictionary, {}, and visit each score with for.",
        "tally[score] += 1 works only for a key that is already there. What about a new one?",
        "Inside the loop, before you add one:\n    if score not in tally:\n"
        "        tally[score] = 0",
    ],
    "win_chances": [
        "Do one level first: count the secrets whose perfect_score is within its attempts.",
        "Then put that inside another loop:\n    for name, level in levels.items():",
        "Start wins at 0 for each level. After the inner loop, store its percentage:\n"
        '    chances[name] = 100 * wins / level["high"]',
    ],
    "remainder_chance": [
        "With 1 to 10 and a divisor of 3, the groups are 1 4 7 10, then 2 5 8, then 3 6 9.",
        "Two attempts cover 3 numbers, and six cover 63. That is true within each group.",
        "Work out the reach, and the size of each group. A group gives min(size, reach) wins.",
    ],
}

LOOK_UP = 'Look in a dictionary with a key in square brackets, as in level["hint"].'


def two_levels():
    return {"tiny": {"attempts": 3, "pair": 2}, "epic": {"attempts": 12, "pair": 9}}


@exercise("attempts_for", points=1)
def test_known_levels(attempts_for):
    """It looks up the attempts for one player and for two."""
    error = try_call(attempts_for, two_levels(), "tiny", 1).run.error
    given = "Use the parameters, name and levels. LEVELS in capitals is a different dictionary."
    quoted = 'With quote marks, "name" is just four letters. You want the variable.'
    cause = {"'name'": quoted, "'tiny'": given}.get(str(error), "Which dictionary has that key?")
    asking = "That level is there. Ask about the variable name, with no quote marks, in levels."
    mistakes = {
        KeyError: cause,
        TypeError: LOOK_UP,
        None: f"{asking} (Not in level, and not in LEVELS.)",
    }
    expect(attempts_for, two_levels(), "tiny", 1, returns=3, mistakes=mistakes)
    mistakes = {
        KeyError: '"pair" is a key of one level, not of the dictionary of all the levels.',
        12: 'That is for one player. Two players get the level\'s "pair".',
    }
    expect(attempts_for, two_levels(), "epic", 2, returns=9, mistakes=mistakes)
    expect(attempts_for, two_levels(), "epic", 1, returns=12)


@exercise("attempts_for", points=1)
def test_unknown_level(attempts_for):
    """It gives back None for an unknown level, and only then."""
    expect(attempts_for, two_levels(), "tiny", 1, returns=3)
    expect(attempts_for, two_levels(), "epic", 1, returns=12)
    mistakes = {
        KeyError: "There is no such level. Ask with `in` before you look it up.",
        "None": "None is a value of its own, with no quote marks.",
    }
    expect(attempts_for, two_levels(), "easy", 1, returns=None, mistakes=mistakes)
    expect(attempts_for, two_levels(), "huge", 2, returns=None, mistakes=mistakes)


def level(high, attempts, hint):
    return {"high": high, "attempts": attempts, "hint": hint}


@exercise("ignores_hint", points=1)
def test_odd_against_even(ignores_hint):
    """With a hint, it spots an odd guess at an even secret, and the reverse."""
    hinted = level(90, 5, True)
    mistakes = {
        1: "That is a remainder. Compare it with something, to get True or False.",
        AttributeError: LOOK_UP,
        TypeError: f"level is already the dictionary for one level. {LOOK_UP}",
        NameError: "Check the spelling. A function from the lesson must be copied here first.",
    }
    nudge = "This level gives the hint. One number is odd and one is even, so the guess ignores it."
    expect(ignores_hint, 20, 55, hinted, returns=True, mistakes=mistakes, nudge=nudge)
    nudge = "It works both ways: an odd guess at an even secret ignores the hint too."
    expect(ignores_hint, 71, 8, hinted, returns=True, nudge=nudge)
    nudge = "Both are odd, or both even, so the guess fits. Compare the remainders, from % 2."
    expect(ignores_hint, 30, 64, hinted, returns=False, nudge=nudge)
    expect(ignores_hint, 15, 49, hinted, returns=False, nudge=nudge)


@exercise("ignores_hint", points=1)
def test_no_hint(ignores_hint):
    """A hint that was never given can't be ignored."""
    nudge = 'This level gives no hint. Look at the value of level["hint"].'
    expect(ignores_hint, 12, 33, level(90, 5, False), returns=False, nudge=nudge)
    expect(ignores_hint, 33, 12, level(90, 5, False), returns=False, nudge=nudge)
    expect(ignores_hint, 12, 33, level(90, 5, True), returns=True)
    expect(ignores_hint, 12, 34, level(90, 5, True), returns=False)


def expect_tally(tally_scores, scores, tally, nudge):
    mistakes = {
        KeyError: "A new score is not a key yet, so there is nothing to add to. Ask with `in`.",
        IndexError: "Is your tally a list? An empty dictionary is {}, with curly brackets.",
        AttributeError: "scores is a list, so a plain for visits it. Your tally is a dictionary, "
        "so it grows with tally[score] = 1, not with append.",
    }
    expect(tally_scores, scores, returns=tally, mistakes=mistakes, nudge=nudge)


@exercise("tally_scores", points=1)
def test_each_score_is_a_key(tally_scores):
    """Each score becomes a key."""
    nudge = "Each score came up once, so each should be a key with the value 1."
    found = try_call(tally_scores, [4, 9, 6]).value
    afresh = "Start every call with a new, empty dictionary, made inside the function."
    if found == {4: 1, 9: 1, 6: 1}:  # right the first time, so only leftovers can spoil the second
        nudge = afresh
    elif found == {4: 1}:
        nudge = "It stopped after one score. Is the return inside the loop?"
    elif isinstance(found, dict) and any(isinstance(key, str) for key in found):
        nudge = "The key should be the score itself: a number, with no quote marks."
    expect_tally(tally_scores, [4, 9, 6], {4: 1, 9: 1, 6: 1}, nudge)
    expect_tally(tally_scores, [3], {3: 1}, afresh)
    expect_tally(tally_scores, [], {}, afresh)


@exercise("tally_scores", points=2)
def test_repeats(tally_scores):
    """Scores that come up again are counted."""
    nudge = "When a score comes up again, add one to the count that it already has."
    expect_tally(tally_scores, [6, 6, 1, 6, 1], {6: 3, 1: 2}, nudge)
    expect_tally(tally_scores, [8, 3, 8, 8, 12, 8], {8: 4, 3: 1, 12: 1}, nudge)


def expect_chances(win_chances, levels, chances, nudge):
    mistakes = {
        ValueError: "To get each name with its level, loop over levels.items().",
        TypeError: "A plain for gives only the names. levels.items() gives each with its level, "
        "and perfect_score needs a secret and one level.",
    }
    # Room for an answer that builds a list of suspects for every secret, as the lesson does.
    expect(win_chances, levels, returns=chances, mistakes=mistakes, nudge=nudge, steps=500_000)


@exercise("win_chances", points=1)
def test_one_level(win_chances):
    """It finds the percentage for one level."""
    levels = {"tiny": level(8, 3, False)}
    nudge = "Three attempts find 7 of these 8 secrets. Return a dictionary of percentages."
    found = try_call(win_chances, levels).value
    for wrong, cause in [
        (0.875, "That is a fraction of 1. Multiply by 100 for a percentage."),
        (7, "That is the number of wins. Turn it into a percentage of all the secrets."),
        (37.5, "A win on the last attempt counts. Did you use < for <=?"),
        (87, "// rounds down. Use / to keep the exact percentage."),
        ("87.5%", "Store just the number, with no % sign and no quote marks."),
        (50, "A secret that is found early is a win too. Did you use == for <=?"),
        (100, "Try the secrets from 1 to 8, and compare each score with the level's attempts."),
    ]:
        if found == {"tiny": wrong}:
            nudge = cause
    if isinstance(found, dict) and "easy" in found:
        nudge = "Those are the worksheet's LEVELS. Use the parameter, levels, in small letters."
    expect_chances(win_chances, levels, {"tiny": 87.5}, nudge)
    nudge = 'Try every secret from 1 to the level\'s "high", and no others. Where does range stop?'
    expect_chances(win_chances, {"gift": level(5, 4, False)}, {"gift": 100.0}, nudge)


@exercise("win_chances", points=2)
def test_several_levels(win_chances):
    """Each level gets a percentage of its own."""
    levels = {"plain": level(40, 3, False), "hinted": level(40, 3, True)}
    nudge = "Start the wins at 0 again for each level, and return only after the last level."
    expect_chances(win_chances, levels, {"plain": 17.5, "hinted": 35.0}, nudge)
    levels = {"kind": level(25, 4, True), "cruel": level(16, 1, False)}
    expect_chances(win_chances, levels, {"kind": 100.0, "cruel": 6.25}, "Try every secret.")


@exercise("remainder_chance", points=1, stretch=True)
def test_remainders(remainder_chance):
    """It finds the percentage for any divisor."""
    nudge = "Three attempts cover 7 numbers in each group. Return a percentage of all the secrets."
    mistakes = {17.5: "That is with no hint. The attempts cover 7 numbers in every group."}
    expect(remainder_chance, 40, 3, 4, returns=70.0, mistakes=mistakes, nudge=nudge)
    nudge = "A group can't give more wins than it has secrets, and a secret is never 0."
    expect(remainder_chance, 20, 3, 5, returns=100.0, nudge=nudge)
    nudge = "The groups are not all the same size. Count each one."
    expect(remainder_chance, 25, 2, 8, returns=96.0, nudge=nudge)
    expect(remainder_chance, 10, 2, 4, returns=100.0, nudge=nudge)
    expect(remainder_chance, 50, 4, 1, returns=30.0)
