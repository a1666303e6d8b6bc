"""Sort files by student. When in doubt they stay apart: an extra row loses nobody's marks."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import combinations

from guessing.classroom.intake.archives import Parts
from guessing.classroom.intake.names import Names, words
from guessing.classroom.intake.platforms import Sender, blackboard_usernames, sender_of
from guessing.classroom.intake.recognise import Work
from guessing.text import plain

MOST_ATTEMPTS = 3  # in a lone folder, more unnamed goes at one worksheet are a class


@dataclass
class File:
    """A folder has neither `work` nor a `problem`."""

    parts: Parts
    saved: float = 0
    work: Work | None = None
    problem: Exception | None = None
    sender: Sender | None = None
    puzzles: list[str] = field(default_factory=list)
    data: bytes | None = None  # of a small file that a notebook may need

    @property
    def path(self) -> str:
        return "/".join(self.parts)

    @property
    def folder(self) -> Parts:
        return self.parts if self.is_folder else self.parts[:-1]

    @property
    def is_folder(self) -> bool:
        return not (self.work or self.problem)


@dataclass
class Student:
    name: str
    files: list[File]
    platform: str = ""
    id: str = ""
    warnings: list[str] = field(default_factory=list)
    form: str = ""  # their class at school
    is_listed: bool = False  # on the class list

    @property
    def label(self) -> str:
        """Tells this sender from a namesake."""
        return f"{self.name} [{self.id}]" if self.id else self.name


def sort_by_student(files: list[File], worksheets: Sequence[str]) -> list[Student]:
    sent: dict[Sender, list[File]] = defaultdict(list)
    by_hand: list[File] = []
    for file in files:
        file.sender = sender_of(file.parts, worksheets)
        (sent[file.sender] if file.sender else by_hand).append(file)
    usernames = blackboard_usernames({each.name for each in sent if each.platform == "blackboard"})
    students = [
        Student(usernames.get(sender.name, sender.name), own, sender.platform, sender.id)
        for sender, own in sent.items()
    ]
    occupied = {file.parts[:n] for file in files for n in range(len(file.parts))}
    by_hand = [file for file in by_hand if not (file.is_folder and file.parts in occupied)]
    names = Names([file.folder for file in by_hand], worksheets)
    clues = [_Clues.of(file, names) for file in by_hand]
    # 14.ipynb is worksheet 14, unless other files show that pupils go by their numbers.
    if all(each.is_its_number for each in clues if each.stem.isdecimal() and each.file.work):
        clues = [replace(each, stem="") if each.is_its_number else each for each in clues]
    return students + _by_hand(clues)


@dataclass(frozen=True)
class _Clues:
    file: File
    folders: Parts  # those that may be a person's name
    stem: str  # the file's own name, if that may be

    @classmethod
    def of(cls, file: File, names: Names) -> "_Clues":
        stem = "" if file.is_folder else names.in_file(file.parts[-1])
        return cls(file, names.in_folders(file.folder), stem)

    @property
    def declared(self) -> str:
        return self.file.work.name if self.file.work else ""

    @property
    def is_its_number(self) -> bool:
        return bool(self.file.work and self.file.work.sheet.name.startswith(f"{self.stem}_"))

    def deeper(self) -> "_Clues":
        return replace(self, folders=self.folders[1:])


def _by_hand(clues: list[_Clues], is_top: bool = True) -> list[Student]:
    folders: dict[str, list[_Clues]] = defaultdict(list)
    for each in clues:
        if each.folders:
            folders[each.folders[0]].append(each.deeper())
    loose = [each for each in clues if not each.folders]
    students = _loose(loose)
    is_wrapper = is_top and len(folders) == 1 and not any(each.file.work for each in loose)
    for name, inside in folders.items():
        if _holds_several_people(inside, is_wrapper):
            students += _by_hand(inside, is_wrapper)
        else:
            students.append(Student(name, [each.file for each in inside]))
    return students


def _holds_several_people(inside: list[_Clues], is_wrapper: bool) -> bool:
    """Two goes at one worksheet are one person's only if nothing says otherwise."""
    if is_wrapper:  # the one folder around everything is a student's only if all in it agree
        nested = any(each.folders for each in inside)
        notebooks = [each for each in inside if each.file.work or each.file.path.endswith(".ipynb")]
        if nested or len({each.stem for each in notebooks}) > 1:
            return True
    by_sheet: dict[str, list[_Clues]] = defaultdict(list)
    for each in inside:
        if each.file.work:
            by_sheet[each.file.work.sheet.name].append(each)
    for same in by_sheet.values():
        if is_wrapper and len(same) > MOST_ATTEMPTS and not all(each.declared for each in same):
            return True
        distinct = {(each.folders[:1], each.stem, each.declared): each for each in same}
        if any(_differ(one, other) for one, other in combinations(distinct.values(), 2)):
            return True
    return False


def _differ(one: _Clues, other: _Clues) -> bool:
    if one.declared and other.declared:
        mine, theirs = set(words(one.declared)), set(words(other.declared))
        return not (mine <= theirs or theirs <= mine)
    names = [(*each.folders, each.stem)[0] for each in (one, other)]
    return all(names) and names[0] != names[1]


def _loose(clues: list[_Clues]) -> list[Student]:
    """Files with no folder of their own go by their name, or by the name inside them."""
    named: dict[str, list[File]] = defaultdict(list)
    students = []
    for each in clues:
        is_numbered_copy = (
            re.search(r"\(\d+\)", each.file.parts[-1]) and " - " not in each.file.path
        )
        name = (is_numbered_copy and each.declared) or each.stem or each.declared
        if name:
            named[name].append(each.file)
        elif not each.file.is_folder:
            warning = "There is no name in the file or on it. Whose is it?"
            students.append(Student(f"(no name) {each.file.path}", [each.file], warnings=[warning]))
    for name, files in named.items():
        sheets = Counter(file.work.sheet.name for file in files if file.work)
        if max(sheets.values(), default=0) > 1:
            students += [Student(name, [file]) for file in files]
        else:
            students.append(Student(name, files))
    return students


def told_apart(students: list[Student]) -> list[Student]:
    for student in students:
        student.name = " ".join(plain(student.name).split()) or "(no name)"
    counts = Counter(student.name.casefold() for student in students)
    forms = Counter((student.name.casefold(), student.form) for student in students)
    taken: Counter[str] = Counter()
    for student in students:
        if counts[student.name.casefold()] > 1:
            if not (student.id or student.is_listed):
                student.warnings.append(
                    f"{counts[student.name.casefold()]} hand-ins go by the name {student.name}. "
                    "They may be different people, so each has its own row."
                )
            where = student.files[0].path if student.files else "nothing handed in"
            is_alone = student.form and forms[student.name.casefold(), student.form] == 1
            student.name += f" [{student.form if is_alone else student.id or where}]"
        taken[student.name] += 1
        if taken[student.name] > 1:  # a zip can hold one path twice
            student.name += f" #{taken[student.name]}"
    return sorted(students, key=lambda student: (words(student.name), student.name))
