"""Every command's arguments. Each names the module that carries it out."""

import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NoReturn

from writerid_gui import __version__
from writerid_gui.cli import guard
from writerid_gui.cli.arguments import cases, collection, evidence, find, window
from writerid_gui.cli.messages import printable
from writerid_gui.cli.path_arguments import expand_wildcards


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
        description="Ranks the likely writers of a questioned handwritten page. "
        "With no command, it opens the window.",
        epilog="writerid COMMAND --help lists a command's options.",
    )
    parser.add_argument("--version", action="version", version=f"writerid {__version__}")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND")

    def command(name: str, module: str, summary: str, collection: bool = True) -> ArgumentParser:
        one = commands.add_parser(name, help=summary, description=summary, allow_abbrev=False)
        one.set_defaults(command=name, module=module)
        if collection:
            one.add_argument("collection", type=Path, metavar="COLLECTION")
        return one

    for area in (window, evidence, find, cases, collection):
        area.declare(command)
    return parser, commands.choices
