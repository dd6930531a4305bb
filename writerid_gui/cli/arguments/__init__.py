"""Every command's arguments. Each names the module that carries it out."""

import sys
from argparse import ArgumentParser, Namespace, RawDescriptionHelpFormatter
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NoReturn

from writerid_gui import __version__
from writerid_gui.cli import guard
from writerid_gui.cli.arguments import cases, collection, evidence, find, window
from writerid_gui.cli.messages import printable
from writerid_gui.cli.path_arguments import expand_wildcards

_HEADINGS = {
    "begin": ("gui", "demo"),
    "examine": (
        "search",
        "compare",
        "table",
        "exemplars",
        "group",
        "hands",
        "signature",
        "entries",
        "find",
    ),
    "conclude and report": ("case", "opinion", "review", "report", "laboratory", "verify"),
    "build a collection": ("enrol", "list", "evaluate", "unsolved", "journal"),
    "correct a collection": ("rename", "merge", "reassign", "withdraw", "erase"),
}


class _Parser(ArgumentParser):
    def error(self, message: str) -> NoReturn:
        super().error(printable(message))  # it may quote a file's name


def parse(argv: Sequence[str] | None) -> Namespace:
    parser, commands = parsers()
    words = list(sys.argv[1:] if argv is None else argv) or ["gui"]
    if chosen := commands.get(words[0]):
        guard.declare(chosen)
        arguments = chosen.parse_intermixed_args(words[1:])  # files may follow options
        expand_wildcards(chosen, arguments)
        return arguments
    parser.parse_args(words)  # exits, with the help, the version or the mistake
    parser.error("a command is needed")


def parsers() -> tuple[ArgumentParser, Mapping[str, ArgumentParser]]:
    """The program's, and each command's by its name."""
    parser = _Parser(
        prog="writerid",
        description="Compares handwriting. With no command, it opens the window.",
        formatter_class=RawDescriptionHelpFormatter,
    )
    parser.add_argument("--version", action="version", version=f"writerid {__version__}")
    commands = parser.add_subparsers(
        metavar="COMMAND", help="one of those below; COMMAND --help lists its options"
    )

    def command(name: str, module: str, summary: str, collection: bool = True) -> ArgumentParser:
        one = commands.add_parser(name, description=summary, allow_abbrev=False)
        one.set_defaults(command=name, module=module)
        if collection:
            one.add_argument("collection", type=Path, metavar="COLLECTION")
        return one

    for area in (window, evidence, find, cases, collection):
        area.declare(command)
    parser.epilog = "\n\n".join(
        "\n".join((f"{heading}:", *(f"  {n:12}{commands.choices[n].description}" for n in names)))
        for heading, names in _HEADINGS.items()
    )
    return parser, commands.choices
