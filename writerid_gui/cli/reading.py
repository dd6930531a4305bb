"""The options that say how a page is read, and the pages of the files on the command line."""

from argparse import Namespace
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from writerid_gui.errors import WriterIdError
from writerid_gui.evidence.findings import Traits
from writerid_gui.ink.preparation import UNDOABLE, Adjustments, Brush, InkColour, Region
from writerid_gui.scans import Scan
from writerid_gui.store.known import detail


@dataclass(frozen=True)
class Wanted:
    file: str
    scan: Scan
    number: int
    cited: int | None
    """The number again, where the file has other pages or the user gave it."""


@dataclass(frozen=True)
class Failure:
    file: str
    cited: int | None
    error: str


def adjustments(arguments: Namespace) -> Adjustments:
    regions = [Region.from_box(box) for box in arguments.region]
    regions += [Region.from_box(box, include=False) for box in arguments.exclude]
    colours = [InkColour(rgb) for rgb in arguments.keep_colour]
    colours += [InkColour(rgb, keep=False) for rgb in arguments.drop_colour]
    brushes = [Brush(path, width) for width, path in arguments.brush_in]
    brushes += [Brush(path, width, include=False) for width, path in arguments.brush_out]
    return Adjustments(
        tuple(regions),
        arguments.rotate,
        arguments.dpi,
        tuple(colours),
        arguments.threshold,
        tuple(dict.fromkeys(map(_step, arguments.undo))),
        tuple(brushes),
    )


def _step(typed: str) -> str:
    steps = {name.split()[0].lower(): name for name in UNDOABLE}
    if (word := typed.lower().removesuffix(" marks")) not in steps:
        raise WriterIdError(f"--undo takes one of {', '.join(steps)}, not {typed!r}.")
    return steps[word]


def traits(script: str, style: str) -> Traits:
    return Traits(detail("script", script), detail("style", style))


def pages_of(files: Iterable[str], page: int | None = None) -> Iterator[Wanted | Failure]:
    for file in files:
        try:
            scan = Scan(file)
            numbers = [page] if page else range(1, scan.count_pages() + 1)
        except WriterIdError as error:
            yield Failure(file, None, str(error))
        else:
            for number in numbers:
                yield Wanted(file, scan, number, number if page or len(numbers) > 1 else None)
