"""Tables for the terminal. Cells are never read as markup."""

import sys
from collections.abc import Iterable, Sequence

from rich import box
from rich.console import Console
from rich.table import Column, Table
from rich.text import Text

from writerid_gui.cli.messages import printable


def say_table(headings: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """A heading that begins with > is that of a column of numbers."""
    columns = (
        Column(h.lstrip(">"), justify="right" if h.startswith(">") else "left", overflow="fold")
        for h in headings
    )
    table = Table(
        *columns, box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, padding=(0, 0, 0, 1)
    )
    for row in rows:
        table.add_row(*(Text(printable(cell)) for cell in row))
    # In a file or a pipe, a row stays on one line.
    console = Console(width=None if sys.stdout.isatty() else 10_000)
    with console.capture() as drawn:  # `print` knows how to pass a progress bar
        console.print(table)
    print("\n".join(line.rstrip() for line in drawn.get().splitlines()))
