"""The accuracy tables of docs/figures.md, which also says what DATA must hold.

python -m tests.benchmarks.figures DATA [PART...] [--unseen WORK] [--writers N] [--write]
"""

import argparse
import sys
import time
from contextlib import closing
from importlib import import_module
from pathlib import Path

from tests.benchmarks.figures.data import Data
from tests.benchmarks.figures.tables import markdown, with_table

PARTS = (
    *("trials", "paper", "simulated", "ink", "amounts", "small-collections"),
    *("misfiled", "copies", "piles", "hands", "spotting"),
)
"""Each is a module here, whose `tables` yields lists of rows, and a row is {heading: cell}."""
IN_PROSE = ("simulated", "ink")
"""The document sums these up in words, so it has no table of theirs to renew."""
DOCUMENT = Path(__file__).parents[3] / "docs" / "figures.md"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("parts", nargs="*", help=f"of {', '.join(PARTS)}; by default all")
    parser.add_argument(
        "--unseen",
        type=Path,
        metavar="WORK",
        help="use the models that the training left there, each on the family that it never saw",
    )
    extent = parser.add_mutually_exclusive_group()
    extent.add_argument("--writers", type=int, help="a quick check, on so many of each set")
    extent.add_argument("--write", action="store_true", help="renew the tables in docs/figures.md")
    arguments = parser.parse_intermixed_args()
    if unknown := set(arguments.parts) - set(PARTS):
        parser.error(f"there is no part {unknown.pop()}")
    with closing(Data(arguments.data, arguments.writers, arguments.unseen)) as data:
        for part in arguments.parts or PARTS:
            started = time.process_time()
            for rows in import_module(f"{__package__}.{part.replace('-', '_')}").tables(data):
                print(table := markdown(rows), flush=True)
                if arguments.write and part not in IN_PROSE:
                    renewed = with_table(DOCUMENT.read_text("utf-8"), table)
                    DOCUMENT.write_text(renewed, "utf-8", newline="\n")
            print(f"{part}: {time.process_time() - started:.0f} s of CPU\n", file=sys.stderr)


if __name__ == "__main__":
    main()
