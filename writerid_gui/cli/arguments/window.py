"""The commands that open the window."""

from pathlib import Path

from writerid_gui.cli.options import Command


def declare(command: Command) -> None:
    add = command("gui", "window", "open the window", collection=False).add_argument
    add("collection", nargs="?", metavar="COLLECTION", help="a collection or a case")
    add("file", nargs="?", metavar="FILE", help="a questioned page to search for at once")

    add = command("demo", "demo", "try it on synthetic handwriting", collection=False).add_argument
    add("--no-window", action="store_true", help="print the top ten and write a PDF instead")
    add("-o", "--output", type=Path, metavar="OUT.pdf", help="as --no-window, with the PDF here")
