"""The command that finds a word again."""

from writerid_gui.cli import options
from writerid_gui.cli.options import Command


def declare(command: Command) -> None:
    parser = command("find", "find", "find a word or letter again, by its shape", collection=False)
    add = parser.add_argument
    add("file", metavar="FILE", help="the page that holds the examples")
    add("pages", nargs="*", metavar="PAGE", help="the files to look in (FILE itself if none)")
    add(
        "--region",
        type=options.box,
        action="append",
        required=True,
        metavar="X,Y,W,H",
        help="one example, as a rectangle of FILE's pixels; may be repeated",
    )
    add("--page", type=options.count, metavar="N", help="the page of FILE that holds them (1)")
    add("--top", type=options.count, default=20, metavar="N", help="hits to list for each (20)")
    add("--json", action="store_true", help="one line for each region")
