"""What lessons show: questions, line-ordering puzzles and pictures."""

from guessing.aids.puzzles import puzzle
from guessing.aids.questions import question

__all__ = ["puzzle", "question"]
