from tests.worksheets.cases import Cases, Wrong


def prize(expression):
    return f"prize_money = {expression}"


CASES = {
    "prize_money": Cases(
        right=[
            "lost = misses * cost\nprize_money = pot - lost",
            prize("500 - 35 - 35 - 35 - 35"),
            prize("(pot / misses - cost) * misses"),
        ],
        wrong=[
            Wrong("quote marks", prize('"pot - cost * misses"'), "Take the quote marks away"),
            Wrong("one miss", prize("pot - cost"), "only one miss"),
            Wrong("the loss", prize("cost * misses"), "how much Ada lost"),
            Wrong("brackets", prize("(pot - cost) * misses"), "subtracts first"),
            Wrong("print", prize("print(pot - cost * misses)"), "only shows"),
            Wrong("misspelt", prize("pot - cost * mises"), "Check its spelling"),
            Wrong("comma", prize("pot, cost * misses"), "stray comma"),
        ],
    ),
}
