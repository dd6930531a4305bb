"""Guessing writers from the names of files and folders, and knowing when not to.

A guess gives several files one writer by dropping a part of their paths. It is trusted only where
that part plainly numbers a page or names a kind of document, and what is kept could name a person.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from string import ascii_lowercase
from typing import Literal, NamedTuple

from writerid_gui.store.known import tidy
from writerid_gui.workflows.enrolment.placeholders import names_nobody

Guess = Literal["auto", "folders", "inner-folders", "names", "whole-names"]

_PERSONS = "writer|author|subject|suspect|person|scribe|participant|student"
_GROUPS = (
    "cases?|exhibits?|items?|batch|box|set|lot|job|ref|files?|folder|evidence|collection|archive"
    "|known|questioned|train|test|data|downloads|desktop|documents|pictures|dcim|camera|new|untitled"
    f"|({_PERSONS})s|people|handwriting"
)
_DOCUMENTS = (
    "p|pp|pg|pages?|sheets?|scans?|img|images?|photos?|docs?|documents?|samples?|specimens?"
    "|exemplars?|letters?|notes?|notebooks?|diary|diaries|forms?|envelopes?|cheques?|checks?"
    "|signatures?|requested|request|collected|front|back|recto|verso|crop|cropped|copy|lines?"
    "|para|words?|text|session|cursive|print|capitals|originals?|tiff?|png|jpe?g|pdf"
)
_MONTH = "(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*"
_YEAR, _SMALL, _GAP = r"(1[6-9]|20)\d\d", r"[0-3]?\d", "[-_., ]+"
_DATE = re.compile(
    rf"({_YEAR}{_GAP}{_SMALL}{_GAP}{_SMALL}|{_SMALL}{_GAP}{_SMALL}{_GAP}{_YEAR}"
    rf"|{_YEAR}[01]\d[0-3]\d|{_SMALL}\.{_SMALL}\.\d\d|{_YEAR}-[01]\d"
    rf"|({_SMALL}[-_. ]?)?{_MONTH}{_GAP}({_SMALL}{_GAP})?{_YEAR})(?!\d)[-_., ]*",
    re.IGNORECASE,
)
_NAMELESS = re.compile(r"(img|image|dsc|pxl|photo|scan|page|doc|document|sample)[-_ ]?\d", re.I)
_CALLED_A_PERSON = re.compile(
    rf"(({_PERSONS})[-_ ][a-z]|({_PERSONS}|\bw)[-_ ]?\d+)(?![^-_ ])", re.I
)
_UP_TO_A_NUMBER = re.compile(r"\D*\d+(?=[-_ ])")  # 0001-1-cropped
_PAGE_MARK = re.compile(r"(?<=.)([-_](p|page)?\d+|[-_][a-z]| \(\d+\))$", re.I)  # anna-lena_2


class Guessed(NamedTuple):
    writer: str
    doubt: str = ""
    """Why it may make one writer of several people."""


@dataclass(frozen=True)
class _Reading:
    writer: str
    source: Literal["name", "sub-folder", "own folder"]
    dropped: str
    """The next part of the path, which the writer's name leaves out."""


def guess_writers(roots: Mapping[Path, Path], guess: Guess) -> dict[Path, Guessed]:
    """For each file, given with the file or folder that it was found by."""
    folders = {file: file.relative_to(root).parts[:-1] for file, root in roots.items()}
    if guess in ("inner-folders", "whole-names"):  # these drop nothing that could be a name
        return {
            file: Guessed(
                tidy("/".join(parts) or file.parent.name)
                if guess == "inner-folders"
                else _whole_name(file.stem)
            )
            for file, parts in folders.items()
        }
    # A name that occurs twice does not say who wrote the file.
    names_repeat = len({file.name for file in roots}) < len(roots)
    readings, groups = {}, defaultdict(list)
    for file, parts in folders.items():
        by_folder = parts or names_repeat or _NAMELESS.match(file.stem)
        if guess == "folders" or (guess == "auto" and by_folder):
            reading = _from_folder(file, parts)
        else:
            reading = _from_name(file.stem)
        readings[file] = reading
        groups[reading.writer, reading.source].append(reading.dropped)
    with_sub_folders = {roots[file] for file, parts in folders.items() if parts}
    with_names = {file.parent for file, one in readings.items() if one.source == "name"}
    doubts = {
        group: _doubt(*group, dropped, is_forced=guess != "auto", is_alone=len(groups) == 1)
        for group, dropped in groups.items()
    }
    guessed = {}
    for file, one in readings.items():
        doubt = doubts[one.writer, one.source]
        is_loose = guess != "names" and not folders[file] and roots[file] in with_sub_folders
        if is_loose and (one.source == "own folder" or not _could_be_a_name(file.stem)):
            doubt = "It lies loose beside writers’ folders, and its name does not say whose it is."
        elif one.source == "own folder" and file.parent in with_names:
            doubt = "It lies among named files, and its own name does not say whose it is."
        guessed[file] = Guessed(one.writer, doubt)
    return guessed


def _from_folder(file: Path, folders: Sequence[str]) -> _Reading:
    if folders:
        return _Reading(tidy(folders[0]), "sub-folder", "".join(folders[1:2]))
    name = "" if _NAMELESS.match(file.stem) else file.stem
    return _Reading(tidy(file.parent.name), "own folder", name)


def _from_name(stem: str) -> _Reading:
    start = _CALLED_A_PERSON.match(stem) or _UP_TO_A_NUMBER.match(stem)
    if date := _DATE.match(stem):
        start = date
    kept = start[0] if start else _PAGE_MARK.sub("", stem)
    return _Reading(tidy(kept) or tidy(stem), "name", stem[len(kept) :])


def _whole_name(stem: str) -> str:
    """Without a date before it or a page's number after it."""
    undated = stem[date.end() :] if (date := _DATE.match(stem)) else stem
    name = undated if _could_be_a_name(undated) else stem
    unnumbered = re.sub(r"([-_ ]+(p|page ?)?\d{1,3}| \(\d+\))$", "", name, flags=re.IGNORECASE)
    is_persons_number = re.search(f"({_PERSONS})$", unnumbered, re.IGNORECASE)
    return tidy(unnumbered if _could_be_a_name(unnumbered) and not is_persons_number else name)


def _doubt(writer: str, source: str, dropped: list[str], *, is_forced: bool, is_alone: bool) -> str:
    if _CALLED_A_PERSON.fullmatch(writer):
        return ""
    is_date, is_group = _DATE.fullmatch(writer), _is_group(writer)
    # A rule that the examiner chose is followed, unless it is plainly misled.
    if is_forced and not (is_date or is_group):
        return ""
    if others := _differing(dropped, source):
        return f"“{others[0]}” and “{others[1]}” may be two people, and both would become {writer}."
    if is_date and not (is_forced and source != "name"):
        return f"“{writer.rstrip('-_., ')}” is a date, not a writer."
    if (is_group or names_nobody(writer)) and not is_forced:
        return f"“{writer}” does not seem to be a writer’s name."
    if source == "name" and is_alone and not is_forced and _count_varying_numbers(dropped) > 1:
        return f"Every name starts with {writer}, so a later part may be the writer."
    return ""


def _differing(dropped: list[str], source: str) -> list[str]:
    """Two of the dropped parts that could name different people, if there are any."""
    parts = sorted({part.strip("-_., ") for part in dropped})
    letters = "".join(sorted({part.lower() for part in parts if re.fullmatch("[A-Za-z]", part)}))
    if source == "name" and len(letters) > 1 and letters not in ascii_lowercase:
        return [part for part in parts if len(part) == 1][:2]  # initials, not a, b and c
    examples = {_who(part, is_folder=source == "sub-folder"): part for part in parts}
    if len(examples) < 2:
        return []
    return [part or "(no further name)" for part in list(examples.values())[-2:]]


def _who(part: str, is_folder: bool) -> tuple[str, ...]:
    """What in it could tell one person from another."""
    is_code = re.fullmatch(r"[a-z]|[a-z]?[-_ ]?\d+", part, re.I) and not re.fullmatch(_YEAR, part)
    if person := _CALLED_A_PERSON.search(part):
        return (person[0],)
    return (part,) if is_folder and is_code else _name_words(part)


def _words(text: str) -> list[str]:
    return re.findall(r"[^\W\d_]+", tidy(text).casefold())


def _name_words(text: str) -> tuple[str, ...]:
    """A lone Latin letter is a mark, but one Chinese character may be a name."""
    words = (word for word in _words(text) if len(word) > 1 or not word.isascii())
    return tuple(word for word in words if not re.fullmatch(f"{_GROUPS}|{_DOCUMENTS}", word))


def _could_be_a_name(text: str) -> bool:
    return bool(_name_words(text) or _CALLED_A_PERSON.match(text))


def _is_group(text: str) -> bool:
    """Such as “Case 17”, “scans” or “letter”."""
    return not _name_words(text) and any(len(word) > 1 for word in _words(text))


def _count_varying_numbers(parts: Iterable[str]) -> int:
    fields = zip(*(re.findall(r"\d+", part) for part in parts), strict=False)
    return sum(len(set(field)) > 1 for field in fields)
