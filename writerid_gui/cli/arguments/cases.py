"""The commands that work on a case."""

from pathlib import Path

from writerid_gui.cli import options
from writerid_gui.cli.options import Command


def declare(command: Command) -> None:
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
