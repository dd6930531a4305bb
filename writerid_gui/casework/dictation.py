"""Plan what a suspect is to write, a sheet at a time, from the questioned text."""

import re
import textwrap
import unicodedata
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import groupby
from random import Random
from typing import Literal

from writerid_gui.casework.transcripts import characters_of, is_wide, words_of
from writerid_gui.errors import WriterIdError

Manner = Literal["usual", "fast", "other hand"]
REPEATS, MOST_REPEATS = 3, 10
SHEETFUL = 380
"""The characters that a large hand can put on one sheet."""
MOST_PASSAGES = 4
"""Of a longer text, so many sheetfuls are dictated whole, and the rest as its words."""
MOST_SHEETS = 200


@dataclass(frozen=True)
class Dictated:
    """What goes on one sheet."""

    kind: Literal["passage", "list"]
    text: str
    manner: Manner = "usual"

    @property
    def in_capitals(self) -> bool:
        return self.text.isupper()


def dictation(text: str, repeats: int = REPEATS) -> list[Dictated]:
    """The sheets in order. Every word, capital and numeral of the text is on `repeats` or more.

    Each round has the passages, then their capitalised words and numbers out of context, then the
    characters alone. The second is fast, which is hard to disguise. The other hand comes last.
    """
    if not 1 <= repeats <= MOST_REPEATS:
        raise WriterIdError(f"The repeats must be from 1 to {MOST_REPEATS}.")
    if not (words := words_of(text)):
        raise WriterIdError("Type in the questioned text first: the dictation is made from it.")
    passages = _richest(list(dict.fromkeys(_passages(text))))
    said = {word for passage in passages for word in words_of(passage)}
    listed = [word for word in dict.fromkeys(words) if word not in said or _is_telling(word)]
    capitals, digits = (
        sorted(filter(kind, characters_of(text))) for kind in (str.isupper, str.isdigit)
    )
    in_capitals = [word for word in listed if _is_in_capitals(word)]
    running = [word for word in listed if not _is_in_capitals(word)]
    lists = [[in_capitals], [running, capitals, digits]]
    sheets: list[Dictated] = []
    for round_number in range(repeats):
        manner: Manner = "fast" if round_number == 1 else "usual"
        shuffled = Random(round_number).sample
        sheets += [Dictated("passage", passage, manner) for passage in passages]
        for lines in lists:
            forms = _lists(shuffled(line, len(line)) for line in lines)
            sheets += [Dictated("list", one, manner) for one in forms]
    if len(sheets) >= MOST_SHEETS:
        raise WriterIdError(
            f"That would take over {MOST_SHEETS} sheets. Type only the passages that matter, or "
            "ask for fewer repeats."
        )
    return [*sheets, Dictated("passage", passages[0], "other hand")]


def _passages(text: str) -> Iterator[str]:
    """Sheetfuls, broken between sentences or lines where they can be, and where capitals begin."""
    sentences = re.split(r"(?<=[.!?؟])(?=\s)|(?<=[。！？\n])", unicodedata.normalize("NFC", text))
    room = SHEETFUL * len(text) // _size(text)
    parts = [
        part
        for sentence in sentences
        for part in (
            [f" {line}" for line in textwrap.wrap(sentence, room, break_on_hyphens=False)]
            if _size(sentence) > SHEETFUL
            else [sentence]
        )
    ]
    for _, alike in groupby(filter(words_of, parts), _is_in_capitals):
        yield from map(_tidied, _filled(alike))


def _is_in_capitals(text: str) -> bool:
    """Whether it is in block capitals, and no mere initial."""
    return text.isupper() and sum(map(str.isupper, text)) > 2


def _tidied(passage: str) -> str:
    return "\n".join(" ".join(line.split()) for line in passage.splitlines() if line.strip())


def _richest(passages: list[str]) -> list[str]:
    """Up to MOST_PASSAGES in their own order, chosen in turn for the most new words."""
    words = {passage: set(words_of(passage)) for passage in passages}
    chosen, covered = set[str](), set[str]()
    for _ in passages[:MOST_PASSAGES]:
        best = max(passages, key=lambda passage: len(words[passage] - covered))
        chosen.add(best)
        covered |= words[best]
    return [passage for passage in passages if passage in chosen]


def _is_telling(word: str) -> bool:
    """Whether it has a numeral or an initial capital, of which a text has few."""
    return any(map(str.isdigit, word)) or (word[0].isupper() and not word.isupper())


def _lists(lines: Iterable[list[str]]) -> Iterator[str]:
    """Sheetfuls. Capitals and digits each have their line, so that O is not taken for 0."""
    parts = (word + ("\n" if word == line[-1] else "   ") for line in lines for word in line)
    return (one.rstrip() for one in _filled(parts))


def _filled(parts: Iterable[str]) -> Iterator[str]:
    sheet, used = "", 0
    for part in parts:
        if used + (size := _size(part)) > SHEETFUL and sheet:
            yield sheet
            sheet, used = "", 0
        sheet, used = sheet + part, used + size
    if sheet:
        yield sheet


def _size(text: str) -> int:
    return len(text) if text.isascii() else len(text) + sum(map(is_wide, text))
