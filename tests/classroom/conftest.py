import json

import pytest

from guessing.classroom.grading import grade
from guessing.course import KIT, Course
from tests.samples import write_files


@pytest.fixture
def graded(tmp_path):
    """Grades these files into tmp_path/marks, and gives results.json."""

    def run(files, gradebook=None, adjust=None):
        write_files(tmp_path / "in", files)
        grade(tmp_path / "in", tmp_path / "marks", Course(KIT), 2, gradebook, adjust)
        return json.loads((tmp_path / "marks/results.json").read_bytes())

    return run
