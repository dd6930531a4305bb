"""The options that say how a page is read, and the pages of the files on the command line."""

from argparse import Namespace
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

from writerid_gui.cli.messages import complain, place, say_json
from writerid_gui.engine.samples import Sample, prepare
from writerid_gui.errors import CancelledError, WriterIdError
from writerid_gui.evidence.findings import Traits
from writerid_gui.ink.preparation import UNDOABLE, Adjustments, Brush, InkColour, Region
from writerid_gui.jobs import in_parallel
from writerid_gui.scans import Page, Scan
from writerid_gui.store.known import detail

Result = TypeVar("Result")


@dataclass(frozen=True)
class Wanted:
    file: str
    scan: Scan
    number: int
    cited: int | None
    """The number again, where the file has other pages or the user gave it."""

    @property
    def title(self) -> str:
        return place(self.file, self.cited)

    def page(self) -> Page:
        return self.scan.page(self.number)


@dataclass(frozen=True)
class Failure:
    file: str
    cited: int | None
    error: str


@dataclass
class Batch:
    """Work on many pages, in which a bad one gets its own message and the rest go on."""

    as_json: bool = False
    status: int = 0

    def results(
        self, work: Callable[[Wanted], Result], files: Iterable[str], page: int | None = None
    ) -> Iterator[tuple[Wanted, Result]]:
        """Each page with what `work` makes of it, in order. Failures are said in their places."""
        for outcome in outcomes(work, files, page):
            if isinstance(outcome, Failure):
                self.fail(outcome)
            else:
                yield outcome

    def fail(self, failure: Failure) -> None:
        self.status = 1
        complain(f"{place(failure.file, failure.cited)}: {failure.error}")
        if self.as_json:
            page = {"page": failure.cited} if failure.cited else {}
            say_json({"file": failure.file, **page, "error": failure.error})


def outcomes(
    work: Callable[[Wanted], Result], files: Iterable[str], page: int | None = None
) -> Iterator[tuple[Wanted, Result] | Failure]:
    """Each page with what `work` makes of it on the pool's threads, or else why it failed."""

    def tried(wanted: Wanted | Failure) -> tuple[Wanted, Result] | Failure:
        if isinstance(wanted, Failure):
            return wanted
        try:
            return wanted, work(wanted)
        except CancelledError:
            raise
        except WriterIdError as error:
            return Failure(wanted.file, wanted.cited, str(error))

    return in_parallel(tried, _pages_of(files, page))


def preparer(arguments: Namespace) -> Callable[[Wanted], Sample]:
    """What prepares a page as the options say that it is to be read."""
    how = adjustments(arguments), traits(arguments.script, arguments.style)
    return lambda wanted: prepare(wanted.page(), *how)


def one_persons(known: list[str], advice: str = "") -> list[str]:
    """These files, or those of one folder. Several folders may well be several people's."""
    if not any(Path(one).is_dir() for one in known):
        return known
    if len(known) > 1:
        raise WriterIdError(f"Give one person's files, or their folder alone. {advice}".strip())
    from writerid_gui.workflows.cases.casework import scans_at  # slow to import

    return list(map(str, scans_at(Path(known[0]))))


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


def _pages_of(files: Iterable[str], page: int | None) -> Iterator[Wanted | Failure]:
    for file in files:
        try:
            scan = Scan(file)
            numbers = [page] if page else range(1, scan.count_pages() + 1)
        except WriterIdError as error:
            yield Failure(file, None, str(error))
        else:
            for number in numbers:
                yield Wanted(file, scan, number, number if page or len(numbers) > 1 else None)
