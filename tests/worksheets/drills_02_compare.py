from tests.worksheets.cases import Cases, Wrong

CASES = {
    "on_target": Cases(
        right=["on_target = True", "on_target = 'True'"],
        wrong=[Wrong("not forgotten", "on_target = False", "not right yet")],
    ),
    "weather_word": Cases(
        right=["weather_word = 'mild'"],
        wrong=[
            Wrong("best fit", "weather_word = 'hot'", "not right yet"),
            Wrong("no quote marks", "weather_word = mild", "name-never-made"),
        ],
    ),
    "closeness_points": Cases(
        right=["closeness_points = 3", "closeness_points = '3'"],
        wrong=[Wrong("read as elif", "closeness_points = 1", "not right yet")],
    ),
    "can_ride": Cases(
        right=["def can_ride(height):\n    return height >= 140"],
        wrong=[
            Wrong("140 left out", "def can_ride(height):\n    return height > 140", "or taller")
        ],
    ),
    "is_weekend": Cases(
        right=["def is_weekend(day):\n    return day == 6 or day == 7"],
        wrong=[
            Wrong("and", "def is_weekend(day):\n    return day == 6 and day == 7", "edit-and-or")
        ],
    ),
    "attempts_to_go": Cases(
        right=["def attempts_to_go(limit, used):\n    return limit - used"],
        wrong=[
            Wrong(
                "both words",
                "def attempts_to_go(limit, used):\n    return print(limit - used)",
                "returned None",
            )
        ],
    ),
    "is_off_the_end": Cases(
        right=["def is_off_the_end(guess, low, high):\n    return guess < low or guess > high"],
        wrong=[
            Wrong(
                "and",
                "def is_off_the_end(guess, low, high):\n    return guess < low and guess > high",
                "edit-and-or",
            )
        ],
    ),
    "bus_fare": Cases(
        right=["def bus_fare(age):\n    return 0 if age < 5 else 2 if age <= 15 else 4"],
        wrong=[
            Wrong(
                "15 pays more",
                "def bus_fare(age):\n    return 0 if age < 5 else 2 if age < 15 else 4",
                "bus_fare(15)",
            )
        ],
    ),
}
