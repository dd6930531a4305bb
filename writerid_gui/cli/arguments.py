"""Every command's arguments. Each names the module that carries it out."""

import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Callable, Sequence
from pathlib import Path

from writerid_gui import __version__
from writerid_gui.cli import options

Command = Callable[..., ArgumentParser]


def parse(argv: Sequence[str] | None) -> Namespace:
    parser = ArgumentParser(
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

    for declare in (_window, _enrol, _search, _compare, _evaluate, _report, _custody, _editing):
        declare(command)
    words = list(sys.argv[1:] if argv is None else argv) or ["gui"]
    if chosen := commands.choices.get(words[0]):
        return chosen.parse_intermixed_args(words[1:])  # files may follow options
    parser.parse_args(words)  # exits, with the help, the version or the mistake
    parser.error("a command is needed")


def _window(command: Command) -> None:
    add = command("gui", "window", "open the window", collection=False).add_argument
    add("collection", nargs="?", metavar="COLLECTION", help="a collection or a case")
    add("file", nargs="?", metavar="FILE", help="a questioned page to search for at once")

    add = command("demo", "demo", "try it on synthetic handwriting", collection=False).add_argument
    add("--no-window", action="store_true", help="print the top ten and write a PDF instead")
    add("-o", "--output", type=Path, metavar="OUT.pdf", help="as --no-window, with the PDF here")


def _enrol(command: Command) -> None:
    parser = command("enrol", "enrol", "add known pages, creating the collection if it is absent")
    add = parser.add_argument
    add("paths", type=Path, nargs="*", metavar="PATH", help="files and folders")
    who = parser.add_mutually_exclusive_group().add_argument
    who("--labels", type=Path, metavar="CSV", help="columns file and writer")
    who("--writer", metavar="NAME", help="the writer of all these files")
    who(
        "--writers-from",
        choices=("folders", "names"),
        help="by default sub-folders where there are any, else the start of each file's name",
    )
    add(
        "--pages-per-writer",
        type=options.count,
        metavar="N",
        help="only each writer's first N files",
    )
    add("--dry-run", action="store_true", help="list each file's writer, and enrol nothing")
    options.add_reading(parser)


def _search(command: Command) -> None:
    parser = command("search", "search", "rank the likely writers of questioned pages")
    add = parser.add_argument
    add("files", nargs="+", metavar="FILE")
    add("--top", type=options.count, default=10, metavar="N", help="candidates to list (10)")
    options.add_method(parser)
    add("--json", action="store_true", help="one line for each page")
    add("--csv", type=Path, metavar="OUT.csv", help="also write the candidates to this file")
    options.add_reading(parser)


def _compare(command: Command) -> None:
    parser = command("compare", "compare", "weigh a questioned page against one suspect's samples")
    add = parser.add_argument
    add("questioned", metavar="QUESTIONED")
    add("known", nargs="+", metavar="KNOWN", help="the suspect's samples; they are not enrolled")
    add("--found-by-search", action="store_true", help="a search led to this suspect")
    options.add_method(parser)
    add("--json", action="store_true", help="one line for each questioned page")
    options.add_reading(parser, "reading the questioned page")
    options.add_traits(parser.add_argument_group("the suspect's samples").add_argument, "known-")


def _evaluate(command: Command) -> None:
    parser = command("evaluate", "evaluate", "measure accuracy and error rates on the collection")
    add = parser.add_argument
    options.add_method(parser)
    add(
        "--protocol",
        default="leave-one-out",
        metavar="NAME",
        help="leave-one-out (the default) or one-known-page",
    )
    add("--seed", type=options.seed, default=0, metavar="N", help="of the random choices (0)")
    add("--json", action="store_true", help="one object, with rates in percent")
    add("--csv", type=Path, metavar="OUT.csv", help="also write the figures and curves")
    add("--pdf", type=Path, metavar="OUT.pdf", help="also write the validation report")


def _report(command: Command) -> None:
    parser = command("report", "report", "write a case report and its record", collection=False)
    add = parser.add_argument
    add("collection", type=Path, nargs="?", metavar="COLLECTION", help="a case knows its own")
    add("file", type=Path, metavar="FILE", help="a questioned file, or a saved case")
    add("-o", "--output", type=Path, required=True, metavar="OUT.pdf")
    add("--case-number", metavar="TEXT")
    add("--examiner", metavar="NAME")
    options.add_method(parser)
    add("--save-case", type=Path, metavar="CASE", help="keep the new case in this file")
    add("--issue", action="store_true", help="freeze the report in the case; otherwise a draft")
    add("--reason", default="", metavar="TEXT", help="why an issued report is being amended")
    options.add_reading(parser)

    summary = "show or set the letterhead of your reports"
    add = command("laboratory", "laboratory", summary, collection=False).add_argument
    add("--name")
    add("--address")
    add("--logo", metavar="IMAGE", help='"" removes it')
    add("--paper", choices=("A4", "Letter"))
    add("--verbal-scale", metavar="STEPS", help='as "2 weak; 10 moderate"; "" restores the usual')


def _custody(command: Command) -> None:
    summary = "check a collection, a case, or a report and its record"
    add = command("verify", "verify", summary, collection=False).add_argument
    add("path", type=Path, metavar="PATH")
    add("--collection", type=Path, metavar="FOLDER", help="where a case's collection now lies")
    add(
        "--originals",
        type=Path,
        action="append",
        default=[],
        metavar="PATH",
        help="a file, folder or case that holds a record's originals; may be repeated",
    )
    add("--head", default="", metavar="HASH", help="a journal hash that must still be there")
    add("--json", action="store_true")

    add = command("journal", "journal", "list who changed and searched the collection").add_argument
    add("--last", type=options.count, default=50, metavar="N", help="entries to list (50)")
    add("--mine", action="store_true", help="your searches of it while it was read-only")
    add("--csv", type=Path, metavar="OUT.csv", help="write the whole journal to this file")

    add = command("erase", "erase", "remove a writer for good").add_argument
    add("writer", metavar="WRITER")
    add("--yes", action="store_true", help="do it; otherwise only show what would be erased")


def _editing(command: Command) -> None:
    add = command("list", "listing", "list the writers, or one writer's pages").add_argument
    add("writer", nargs="?", metavar="WRITER")
    add("--csv", type=Path, metavar="OUT.csv", help="write their pages to this file")

    add = command("rename", "editing", "give a writer another name").add_argument
    add("writer", metavar="WRITER")
    add("name", metavar="NEW-NAME")

    add = command("merge", "editing", "join writers who are one person").add_argument
    add("writers", nargs="+", metavar="WRITER")
    add("--into", required=True, metavar="WRITER", help="the one whose name stays")

    add = command("reassign", "editing", "move pages to another writer").add_argument
    add("pages", type=options.count, nargs="+", metavar="PAGE-ID")
    add("--to", required=True, metavar="WRITER")

    add = command("withdraw", "editing", "keep pages out of searches").add_argument
    add("pages", type=options.count, nargs="+", metavar="PAGE-ID")
    add("--restore", action="store_true", help="bring them back")
