from tests.worksheets.answers_07_widgets import slips
from tests.worksheets.cases import Cases, Wrong

CLUE = """
def make_one_clue(clue):
    button, message = widgets.Button(), widgets.Label()
    def show_clue(button):
        message.value = clue
        button.disabled = True
    button.on_click(show_clue)
    return widgets.VBox([button, message])
"""
BELL = """
def make_doorbell(sound):
    button, message = widgets.Button(), widgets.Label()
    def ring(button):
        message.value = sound
    button.on_click(ring)
    return widgets.VBox([button, message])
"""
BADGE = """
def make_name_badge():
    box, button, message = widgets.Text(), widgets.Button(), widgets.Label()
    def show_badge(button):
        message.value = f"Hello, I am {box.value}"
    button.on_click(show_badge)
    return widgets.VBox([box, button, message])
"""
MINUTES = """
def make_minutes_converter():
    box, button, message = widgets.Text(), widgets.Button(), widgets.Label()
    def convert(button):
        message.value = f"{int(box.value) * 60} minutes"
    button.on_click(convert)
    return widgets.VBox([box, button, message])
"""
METER = """
def make_attempt_meter(attempts):
    global left
    left = attempts
    button, message = widgets.Button(), widgets.Label(str(left))
    def spend(button):
        global left
        left -= 1
        message.value = str(left)
        button.disabled = left == 0
    button.on_click(spend)
    return widgets.VBox([button, message])
"""


def prediction(name, right, wrong, says):
    return Cases([f"{name} = {right!r}"], [Wrong("misread", f"{name} = {wrong!r}", says)])


def with_slips(code, *rows):
    return Cases([code], slips(code, *rows))


CASES = {
    "joined_boxes": prediction("joined_boxes", "23", 5, "a number, or text"),
    "attempts_after_clicks": prediction("attempts_after_clicks", 5, 3, "once for each click"),
    "coins_printed": prediction("coins_printed", 20, 5, "after each call"),
    "make_one_clue": with_slips(CLUE, ("left on", "True", "False", "can still click")),
    "make_doorbell": with_slips(
        BELL, ("prints", "message.value = sound", "print(sound)", "handler-prints")
    ),
    "make_name_badge": with_slips(BADGE, ("no f", 'f"Hello', '"Hello', "f-missing")),
    "make_minutes_converter": with_slips(
        MINUTES, ("text is repeated", "int(box.value)", "box.value", "It should show")
    ),
    "make_attempt_meter": with_slips(
        METER,
        ("no global", "        global left\n", "", "global-missing"),
        ("one click too many", "left == 0", "left < 0", "should be disabled"),
    ),
}
