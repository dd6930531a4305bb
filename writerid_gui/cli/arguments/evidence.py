"""The commands that weigh handwriting."""

from argparse import BooleanOptionalAction
from pathlib import Path

from writerid_gui.cli import options
from writerid_gui.cli.options import Command


def declare(command: Command) -> None:
    _search(command)
    _compare(command)
    _group(command)
    _hands(command)
    _signature(command)
    _evaluate(command)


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
    summary = "weigh a page against one suspect (for several, use table)"
    parser = command("compare", "compare", summary, collection=False)
    add = parser.add_argument
    add("collection", metavar="COLLECTION", help="the reference population, or built-in")
    add("questioned", metavar="QUESTIONED")
    add("known", nargs="+", metavar="KNOWN", help="files or a folder, all by one person")
    add(
        "--found-by-search",
        action=BooleanOptionalAction,
        help="whether a search led to this suspect (default: if one with this page listed them)",
    )
    options.add_method(parser)
    add("--json", action="store_true", help="one line for each questioned page")
    options.add_reading(parser, "reading the questioned page")
    options.add_traits(parser.add_argument_group("the suspect's samples").add_argument, "known-")


def _group(command: Command) -> None:
    summary = "find which questioned pages are by one writer"
    parser = command("group", "group", summary, collection=False)
    add = parser.add_argument
    add("files", nargs="+", metavar="FILE")
    add("--collection", metavar="COLLECTION", help="also search it for each group as one sample")
    add("--json", action="store_true", help="one line for each page")
    options.add_reading(parser)


def _hands(command: Command) -> None:
    parser = command("hands", "hands", "find every hand on a page", collection=False)
    add = parser.add_argument
    add("files", nargs="+", metavar="FILE")
    add("--collection", metavar="COLLECTION", help="also search it for each hand")
    add("--passage", type=options.box, metavar="X,Y,W,H", help="weigh these words against the rest")
    add("--json", action="store_true", help="one line for each page")
    options.add_reading(parser)


def _signature(command: Command) -> None:
    summary = "weigh whether signatures are natural ones by the maker of some known ones"
    parser = command("signature", "signature", summary, collection=False)
    add = parser.add_argument
    add("files", nargs="+", metavar="QUESTIONED")
    add(
        "--known",
        nargs="+",
        action="extend",
        required=True,
        metavar="FILE",
        help="one person's signed documents or sheets of specimens, or a folder of them",
    )
    add("--json", action="store_true", help="one line for each questioned page")
    options.add_reading(parser, "reading the questioned page")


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
