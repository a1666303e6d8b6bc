"""The project's model answer, as a file of its own."""

import subprocess
import sys

from guessing.course import KIT
from guessing.game.rules import LEVELS
from guessing.reading.cells import read_cells
from guessing.reading.statements import Script
from guessing.referee.scripts import judge_script

MODEL = KIT / "solutions/number_guessing_game.py"


def test_the_solution_notebook_writes_this_very_file():
    cells = read_cells((KIT / "solutions/14_project.ipynb").read_bytes())
    written = [cell.source + "\n" for cell in cells if cell.source.startswith("%%writefile")]
    assert written == [f"%%writefile {MODEL.name}\n{MODEL.read_text('utf-8')}"]


def test_the_referee_finds_everything_in_order():
    verdict = judge_script(Script(MODEL.read_text("utf-8")), LEVELS["classic"])
    assert {finding.status for finding in verdict.findings} == {"fine"}
    assert (verdict.range, verdict.attempts) == ((1, 100), 7)


def test_it_plays_to_the_end_with_only_the_standard_library():
    typed = "\n".join(["abc", "1", "1", *map(str, range(2, 8))])
    command = [sys.executable, "-I", "-S", MODEL]
    played = subprocess.run(command, input=typed, capture_output=True, text=True, check=True)
    assert "Correct!" in played.stdout or "The secret number was" in played.stdout
