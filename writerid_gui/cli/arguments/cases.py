"""The commands that work on a case."""

from argparse import BooleanOptionalAction
from pathlib import Path

from writerid_gui.cli import options
from writerid_gui.cli.options import Command

_HOLD = "hold back an item's scores until a view of it is recorded"
_MOVED = "where a saved case's collection now lies"


def declare(command: Command) -> None:
    parser = command("report", "report", "write a case report and its record", collection=False)
    add = parser.add_argument
    add("collection", type=Path, nargs="?", metavar="COLLECTION", help="a case knows its own")
    add("file", type=Path, metavar="FILE", help="a questioned file, or a saved case")
    add("-o", "--output", type=Path, required=True, metavar="OUT.pdf")
    add("--case-number", metavar="TEXT")
    add("--examiner", metavar="NAME")
    add("--received", type=options.day, metavar="YYYY-MM-DD", help="when the items arrived")
    add("--examined", type=options.day, metavar="YYYY-MM-DD")
    options.add_method(parser)
    add("--save-case", type=Path, metavar="CASE", help="keep the new case in this file")
    edition = parser.add_mutually_exclusive_group().add_argument
    edition("--issue", action="store_true", help="freeze the report in the case; otherwise a draft")
    edition(
        "--issued",
        type=int,
        metavar="N",
        help="export an issued report again, byte for byte: 0 is the first, then each amendment",
    )
    add("--reason", default="", metavar="TEXT", help="why an issued report is being amended")
    add("--annexes", metavar="NAMES", help="all, none, or some, as items,method,record")
    add("--full-top-ten", action="store_true", help="name and show every candidate")
    options.add_reading(parser)

    summary = "compare every questioned item with every suspect"
    add = command("table", "case_table", summary, collection=False).add_argument
    add("source", type=Path, metavar="SOURCE", help="a saved case, a collection, or built-in")
    add("questioned", type=Path, nargs="*", metavar="FILE", help="each page becomes an item")
    add(
        "--suspect",
        type=Path,
        action="append",
        default=[],
        metavar="PATH",
        help="a folder of one person's exemplars, or one file; its name is theirs. May be repeated",
    )
    add("--collection", type=Path, metavar="COLLECTION", help=_MOVED)
    add("--save-case", type=Path, metavar="CASE", help="keep the new case in this file")
    add("--csv", type=Path, metavar="OUT.csv")
    add("--json", action="store_true")

    _declare_edits(command)

    summary = "assess a case's exemplars, and ask for more"
    parser = command("exemplars", "exemplars", summary, collection=False)
    add = parser.add_argument
    add("case", type=Path, metavar="CASE")
    add("--collection", type=Path, metavar="COLLECTION", help=_MOVED)
    add("--suspect", metavar="ID", help="only this one, such as K1")
    add(
        "--text",
        nargs=2,
        action="append",
        default=[],
        metavar=("ID", "TEXT"),
        help="record what an item or exemplar says. May be repeated",
    )
    add("--json", action="store_true")
    output = parser.add_mutually_exclusive_group().add_argument
    output("--request", type=Path, metavar="OUT", help="draft the request for more: PDF or TXT")
    output("--sheets", type=Path, metavar="OUT.pdf", help="dictation sheets, and OUT.script.pdf")
    add("--repeats", type=int, default=3, metavar="N", help="how often each form is dictated")
    add("--ruled", action="store_true", help="rule the sheets")

    summary = "show which entries of a page differ in ink, pen or hand"
    add = command("entries", "entries", summary, collection=False).add_argument
    add("file", type=Path, metavar="FILE", help="a scan, or a saved case, which keeps the result")
    add("--page", type=int, default=1, metavar="N", help="of the scan")
    add("--item", metavar="ID", help="of the case, such as Q1")
    add("--by", choices=("fields", "rows", "passages"), default="fields")
    for light in ("infrared", "ultraviolet"):
        add(f"--{light}", type=Path, action="append", default=[], metavar="IMAGE", help="a layer")
    add("--aligned", action="store_true", help="the layers were taken through the page's frame")
    add("--json", action="store_true")

    parser = command(
        "review", "case_review", "show a case's reviews, or exchange a blind one", collection=False
    )
    parser.add_argument("case", type=Path, metavar="CASE")
    parser.add_argument("--collection", type=Path, metavar="COLLECTION", help=_MOVED)
    add = parser.add_mutually_exclusive_group().add_argument
    add("--export", type=Path, metavar="OUT.widcase", help="the images alone, for a colleague")
    add("--merge", type=Path, metavar="CASE", help="the copy that the colleague sent back")
    add("--resolve", metavar="TEXT", help="record how a reviewer's disagreement was resolved")

    summary = "show or set the letterhead and standing text of your reports"
    add = command("laboratory", "laboratory", summary, collection=False).add_argument
    add("--name")
    add("--address")
    add("--logo", metavar="IMAGE", help='"" removes it')
    add("--examine-first", action=BooleanOptionalAction, help=f"in new cases, {_HOLD}")
    add("--paper", choices=("A4", "Letter"))
    add("--verbal-scale", metavar="STEPS", help='as "2 weak; 10 moderate"; "" restores the usual')
    add(
        "--conclusion-scale",
        metavar="TERMS",
        help='as "Support = the findings support that {writer} wrote {item}; Inconclusive"; '
        '"" restores the nine SWGDOC terms',
    )
    for section in ("method", "continuity", "qualifications", "declaration"):
        add(f"--{section}", metavar="TEXT", help='the standing text of that section; "" removes it')
    add("--qualifications-of", metavar="NAME", help="the examiner whose reports get those")


def _declare_edits(command: Command) -> None:
    summary = "list a case's exhibits and opinions, or arrange its exhibits"
    add = command("case", "case_exhibits", summary, collection=False).add_argument
    add("case", type=Path, metavar="CASE")
    add("items", nargs="?", metavar="ITEMS", help='those that the options concern, as "Q1-Q7,Q9"')
    add("--one-exhibit", action=BooleanOptionalAction, help="make them one exhibit, or separate")
    add("--split", action=BooleanOptionalAction, help="split their exhibit before each of them")
    add("--exhibit", metavar="NUMBER")
    add("--description", metavar="TEXT")
    add("--date", metavar="TEXT", help="when they were written, as exactly as is known")
    add("--examine-first", action=BooleanOptionalAction, help=_HOLD)

    summary = "record one opinion on an item, or on many"
    add = command("opinion", "case_opinion", summary, collection=False).add_argument
    add("case", type=Path, metavar="CASE")
    add("items", metavar="ITEMS", help='as "Q1-Q7,Q9"')
    add("subject", nargs="?", default="", metavar="SUSPECT", help="as K1, or another item")
    add("--conclusion", metavar="TERM", help='a term of the case\'s scale; "" withdraws it')
    add("--reasons", metavar="TEXT")
    add("--limitations", metavar="TEXT")
    add("--topic", default="", metavar="NAME", help="for a question other than who wrote them")
