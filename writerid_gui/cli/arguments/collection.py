"""The commands that build and look after a collection."""

from pathlib import Path

from writerid_gui.cli import options
from writerid_gui.cli.options import Command


def declare(command: Command) -> None:
    _enrol(command)
    _unsolved(command)
    _custody(command)
    _editing(command)


def _enrol(command: Command) -> None:
    parser = command("enrol", "enrol", "add known pages, creating the collection if it is absent")
    add = parser.add_argument
    add("paths", type=Path, nargs="*", metavar="PATH", help="files and folders")
    who = parser.add_mutually_exclusive_group().add_argument
    who("--labels", type=Path, metavar="FILE", help="CSV or .xlsx, with columns file and writer")
    who("--writer", metavar="NAME", help="the writer of all these files")
    who(
        "--writers-from",
        choices=("folders", "inner-folders", "names", "whole-names"),
        help="by default sub-folders where there are any, else the start of each file's name",
    )
    add(
        "--encoding",
        metavar="NAME",
        help="of a CSV that is neither Unicode nor Western European, such as windows-1250",
    )
    add(
        "--pages-per-writer",
        type=options.count,
        metavar="N",
        help="only each writer's first N files",
    )
    add("--dry-run", action="store_true", help="list each file's writer, and enrol nothing")
    options.add_reading(parser)


def _unsolved(command: Command) -> None:
    parser = command("unsolved", "unsolved", "list or add questioned documents with no writer")
    add = parser.add_argument
    add("files", type=Path, nargs="*", metavar="FILE", help="documents to add")
    change = parser.add_mutually_exclusive_group().add_argument
    change("--case-number", metavar="TEXT", help="of the documents to add")
    for flag, meaning in (
        ("--close", "keep these, but stop matching them"),
        ("--reopen", "match these again"),
        ("--erase", "remove these for good"),
    ):
        change(flag, type=options.count, nargs="+", metavar="PAGE-ID", help=meaning)
    add("--yes", action="store_true", help="erase; otherwise only show what would be erased")
    add("--json", action="store_true", help="list one line for each page")
    options.add_reading(parser)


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
