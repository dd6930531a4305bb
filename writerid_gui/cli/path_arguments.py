"""Which arguments may name files, and wildcards in them, which Windows' shells leave alone."""

import glob
import os
from argparse import ArgumentParser, Namespace
from pathlib import Path

from writerid_gui.paths import natural_order

_NEVER_PATHS = ("NAME", "NEW-NAME", "TEXT", "WRITER", "STEPS")


def outputs_of(parser: ArgumentParser) -> list[str]:
    """The options whose metavar begins with OUT."""
    return [one.dest for one in parser._actions if str(one.metavar).startswith("OUT")]


def inputs_of(parser: ArgumentParser) -> list[str]:
    """Every other argument that could be a path, so that a new one is covered unasked."""
    names = (one.dest for one in parser._actions if one.metavar not in _NEVER_PATHS)
    return [name for name in names if name not in outputs_of(parser)]


def expand_wildcards(parser: ArgumentParser, arguments: Namespace) -> None:
    for name in inputs_of(parser):
        value = getattr(arguments, name, None)
        if isinstance(value, list):
            setattr(arguments, name, [match for word in value for match in _matches(word)])
        elif len(matches := _matches(value)) > 1:
            parser.error(f"{value} matches {len(matches):,} files where one is needed")
        elif value:
            setattr(arguments, name, matches[0])


def _matches(word: object) -> list[object]:
    """A pattern that matches nothing stays as it is, and is reported as a missing file."""
    if not isinstance(word, str | Path) or not {"*", "?"} & set(str(word)) or os.path.lexists(word):
        return [word]
    pattern = str(word).replace("[", "[[]")  # on Windows, brackets are just letters
    found = sorted(glob.glob(pattern), key=natural_order)  # noqa: PTH207 - it may be absolute
    return [type(word)(match) for match in found] or [word]
