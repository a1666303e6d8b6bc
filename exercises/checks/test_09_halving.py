from guessing.checking import call, exercise, expect

HINTS = {
    "wins_within": [
        "Follow it by hand with [3, 9, 7, 12]. Which scores does it really look at?",
        "A return ends the whole function, even in mid-loop. And what is the first item's index?",
        "Line the return up with the for. Then do without indexes:\n    for score in scores:",
    ],
    "thirds_player": [
        "How far is it from 50 to 61? What sum did you do?",
        "The distance is high - low. Use // to take a third of it, rounded down.",
        "(high - low) // 3 is how far to walk. Where does the walk start?",
    ],
    "attempts_needed": [
        "With bad luck, 100 numbers become 50, then 25, 12, 6, 3, 1 and 0. Count the steps.",
        "You don't know how many steps there will be, so this is a job for while and a counter.",
        "Add one to your counter each time round:\n    while size > 0:\n        size = size // 2",
    ],
    "still_possible": [
        "Try each number from 1 to 100 as the secret. Would every reply have been true?",
        "One index can walk along both lists:\n    for index in range(len(guesses)):",
        "Write a helper that takes one secret, and returns False as soon as replies[index] is "
        "wrong about guesses[index]. Append each secret for which it returns True.",
    ],
    "opening_team": [
        "Start with an empty list, and append one function for each lucky number.",
        "A conditional expression lets a lambda choose between the lucky number and the middle.",
        "Each player needs its own copy of the number:\n    lambda low, high, lucky=lucky: ...",
    ],
}

EARLY_RETURN = "Is your return inside the loop? Then it leaves before it has seen every score."


@exercise("wins_within", points=1)
def test_the_whole_list(wins_within):
    """It carries on to the end of the list."""
    mistakes = {
        0: EARLY_RETURN,
        1: EARLY_RETURN,
        4: "That is one short. Does your loop reach the last score?",
        2: "That counts the losses. A win is a score within the limit.",
        7: "That counts every game. Compare the score with the limit, not its index.",
        IndexError: "The last index of a list is one less than its len. And a for over the list "
        "itself gives the scores, so it needs no [ ] at all.",
        TypeError: "for needs a list or a range to visit, and square brackets pick out an item.",
    }
    expect(wins_within, [20, 2, 4, 5, 30, 1, 3], 6, returns=5, mistakes=mistakes)
    expect(wins_within, [9, 1, 8, 2, 8], 4, returns=2, nudge="Count the scores within the limit.")


@exercise("wins_within", points=1)
def test_the_edges(wins_within):
    """The first score counts, and so does a win on the last attempt."""
    first = "The first score was missed. Its index is 0."
    expect(wins_within, [2, 3, 9], 5, returns=2, mistakes={1: first})
    last = "A score equal to the limit is a win on the last attempt. < leaves it out."
    expect(wins_within, [5, 5, 6, 5], 5, returns=3, mistakes={0: last})
    expect(wins_within, [], 3, returns=0, nudge="With no games there are no wins.")


@exercise("thirds_player", points=1)
def test_a_third_of_the_way(thirds_player):
    """It guesses a third of the way from low to high."""
    mistakes = {
        10: "That is a third of the distance. Now walk that far from low.",
        36: "Adding the ends works only for halves. Take a third of the distance between them.",
        55: "That is the middle. This player stops a third of the way along.",
        60: "That is a third of the way down from high. Start from low.",
        97: "// happens before + and -. Put brackets round the distance.",
    }
    nudge = "Start at low, and add a third of the distance from low to high."
    expect(thirds_player, 40, 70, returns=50, mistakes=mistakes, nudge=nudge)
    expect(thirds_player, 1, 19, returns=7, nudge=nudge)


@exercise("thirds_player", points=1)
def test_rounding_down(thirds_player):
    """It rounds down, even when few numbers are left."""
    nudge = "The distance is high - low. // takes a third of it and rounds down."
    for low, high, guess in [(20, 28, 22), (71, 75, 72), (99, 100, 99), (13, 13, 13)]:
        expect(thirds_player, low, high, returns=guess, nudge=nudge)


def expect_attempts(attempts_needed, size, attempts):
    reach = f"{attempts - 1} attempts cover {2 ** (attempts - 1) - 1} numbers"
    mistakes = {
        attempts - 1: f"One too few: {reach}. Even the last number left needs a guess.",
        attempts + 1: f"One too many: {attempts} attempts cover up to {2**attempts - 1} numbers.",
        "looping": "Each time round, the numbers left should halve, or the reach should double. "
        "Test with < or >, as the reach may jump straight past size.",
        None: "It ended without a return. Is one missing, or does your loop give up too soon?",
    }
    nudge = "Count the halvings until nothing is left. Halve with //, which rounds down."
    expect(attempts_needed, size, returns=attempts, mistakes=mistakes, nudge=nudge)


@exercise("attempts_needed", points=1)
def test_everyday_sizes(attempts_needed):
    """It is right for everyday sizes."""
    for size, attempts in [(10, 4), (50, 6), (200, 8)]:
        expect_attempts(attempts_needed, size, attempts)


@exercise("attempts_needed", points=1)
def test_where_one_more_is_needed(attempts_needed):
    """It knows exactly where one more attempt is needed."""
    for size, attempts in [(63, 6), (64, 7), (127, 7), (128, 8), (2, 2), (1, 1)]:
        expect_attempts(attempts_needed, size, attempts)


@exercise("attempts_needed", points=1)
def test_huge_sizes(attempts_needed):
    """It copes with billions."""
    for size, attempts in [(3_000_000, 22), (8_000_000_000, 33)]:
        expect_attempts(attempts_needed, size, attempts)


APPEND_GIVES_NONE = (
    "Did you write something like numbers = numbers.append(...)? "
    "append changes the list and gives back None, so it needs no = in front."
)


@exercise("still_possible", points=1)
def test_honest_replies(still_possible):
    """It keeps the numbers between the guesses."""
    ruled_out = "A guess that was too low or too high can't be the secret itself."
    index = "An index counts from 0 to one less than the len. A guess is an item, not an index."
    mistakes = {AttributeError: APPEND_GIVES_NONE, IndexError: index}
    result = call(still_possible, [20, 24], ["low", "high"], mistakes=mistakes)
    if result.value == []:
        result.fail(
            "It gave back [], but 21, 22 and 23 all fit.",
            'Are the replies swapped? "low" means that the guess was below the secret.',
            "And is each guess paired with just its own reply, the one at the same index?",
        )
    if isinstance(result.value, range) or result.value in ([range(21, 24)], [21, 23]):
        result.fail(
            f"It gave back {result.value}, but it should give back [21, 22, 23].",
            "Visit the numbers from one end to the other with for, and append each to a list.",
        )
    found = result.value if isinstance(result.value, list) else []
    if (20 in found and 19 not in found) or (24 in found and 25 not in found):
        result.fail("Its list holds one of the guesses.", ruled_out)
    nudge = "Return a list of the numbers that fit every reply, not just one of them."
    expect(still_possible, [20, 24], ["low", "high"], returns=[21, 22, 23], nudge=nudge)
    expect(still_possible, [50, 75, 72], ["low", "high", "low"], returns=[73, 74], nudge=nudge)


@exercise("still_possible", points=1)
def test_the_ends_and_silly_guesses(still_possible):
    """1 and 100 can be the secret, and a silly guess undoes nothing."""
    ends = "The secret is from 1 to 100. Remember that range stops before its end."
    expect(still_possible, [97], ["low"], returns=[98, 99, 100], nudge=ends)
    expect(still_possible, [3], ["high"], returns=[1, 2], nudge=ends)
    expect(still_possible, [], [], returns=list(range(1, 101)), nudge="Nothing is ruled out yet.")
    silly = "The last guess told us nothing new. The earlier replies still count."
    expect(still_possible, [60, 63, 10], ["low", "high", "low"], returns=[61, 62], nudge=silly)
    expect(still_possible, [60, 63, 90], ["low", "high", "high"], returns=[61, 62], nudge=silly)


@exercise("still_possible", points=1)
def test_cheats(still_possible):
    """A right guess leaves one number, and a cheat leaves none."""
    only = 'After "correct", only that guess can be the secret.'
    expect(still_possible, [10, 17], ["low", "correct"], returns=[17], nudge=only)
    cheat = 'These replies can\'t all be true. Even a "correct" has to fit the other replies.'
    expect(still_possible, [80, 12], ["low", "correct"], returns=[], nudge=cheat)
    expect(still_possible, [12, 80], ["correct", "low"], returns=[], nudge=cheat)
    expect(still_possible, [33, 34], ["low", "high"], returns=[], nudge="No whole number fits.")


@exercise("opening_team", points=1, stretch=True)
def test_each_player_is_its_own(opening_team):
    """Each player opens with its own number, and then halves."""
    made = call(opening_team, [13, 88, 21])
    team = made.value
    if not isinstance(team, list) or len(team) != 3:
        made.fail("It should give back a list of three players, one for each lucky number.")
    if not all(map(callable, team)):
        made.fail("Each item should be a function that I can call later, not a guess.")
    for index, lucky in enumerate([13, 88, 21]):
        for low, high, wanted in [(1, 100, lucky), (1, 90, 45), (12, 100, 56)]:
            guess = team[index](low, high)
            if guess != wanted:
                late = wanted == lucky and guess == 21
                made.fail(
                    f"Then team[{index}]({low}, {high}) gave back {guess!r}, not {wanted}.",
                    "That is the last lucky number: the players all share the loop's variable."
                    if late
                    else "Be lucky only when low is 1 and high is 100. Otherwise halve, with //.",
                )
