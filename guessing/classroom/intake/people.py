"""One person for each pupil, across weeks and platforms. A doubtful match is never guessed."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from difflib import get_close_matches

from guessing.classroom.intake.class_list import Pupil
from guessing.classroom.intake.names import words
from guessing.classroom.intake.students import Student


def spellings(name: str) -> set[str]:
    """Platforms put the family name first or last, and Canvas drops the spaces."""
    parts = words(name)
    return {"".join(parts[at:] + parts[:at]) for at in range(len(parts))}


def across_downloads(students: list[Student]) -> list[Student]:
    """With no class list, a name is one person's, unless one download has it twice."""
    namesakes: dict[tuple[str, ...], list[Student]] = defaultdict(list)
    for student in students:
        is_moodle = student.platform == "moodle"
        namesakes[tuple(words(student.name)) if is_moodle else ()].append(student)
    people = namesakes.pop((), [])
    for same in namesakes.values():
        files = [file for each in same for file in each.files]
        warnings = [warning for each in same for warning in each.warnings]
        people += same if _clash(same) else [replace(same[0], files=files, warnings=warnings)]
    return people


def by_class_list(students: list[Student], pupils: Sequence[Pupil]) -> list[Student]:
    by_id: dict[str, set[Pupil]] = defaultdict(set)
    by_name: dict[str, set[Pupil]] = defaultdict(set)
    groups: dict[str, set[Pupil]] = defaultdict(set)
    for pupil in pupils:
        for id in filter(None, (pupil.id, pupil.email, pupil.email.partition("@")[0], *pupil.also)):
            by_id[id.casefold()].add(pupil)
        for spelling in {each for name in (pupil.name, *pupil.also) for each in spellings(name)}:
            by_name[spelling].add(pupil)
        groups["".join(words(pupil.group))].add(pupil)
    claims: dict[Pupil, list[Student]] = {pupil: [] for pupil in pupils}
    strangers = []
    for student in students:
        name = "".join(words(student.name))
        ids = [student.label, student.name, student.id * (student.platform == "canvas")]
        sure = next(filter(None, (by_id.get(each.casefold()) for each in ids)), None)
        found = sure or by_name.get(name, set())
        members = groups.get(name, set()) if name and not found else set()
        for pupil in found if len(found) == 1 else members:
            claims[pupil].append(student)
        if len(found) != 1 and not members:
            close = found or {p for n in get_close_matches(name, by_name, 2) for p in by_name[n]}
            strangers.append(_doubted(student, close))
    people = []
    for pupil, own in claims.items():
        if _clash(own):
            settled = [each for each in own if each.label in pupil.also]
            strangers += [_doubted(each, {pupil}) for each in own if each not in settled]
            own = settled
        warnings = [warning for each in own for warning in each.warnings]
        files = [file for each in own for file in each.files]
        platform = next((each.platform for each in own if each.platform), "")
        people.append(Student(pupil.name, files, platform, pupil.id, warnings, pupil.form, True))
    return people + across_downloads(strangers)


def _clash(students: Sequence[Student]) -> bool:
    """Does one download hold two senders of one name?"""
    places = [
        (download, tuple(words(student.name)))
        for student in students
        for download in {file.sender.download if file.sender else None for file in student.files}
    ]
    return len(set(places)) < len(places)


def _doubted(student: Student, candidates: set[Pupil]) -> Student:
    lines = " or ".join(
        f"line {each.line} ({each.name})" for each in sorted(candidates, key=lambda p: p.line)
    )
    warning = (
        f"I can't be sure who this is on the class list. To settle it, write {student.label} in a "
        f"column called also, on {lines or 'their line'}. Put ; between two such names."
    )
    return replace(student, warnings=[*student.warnings, warning])
