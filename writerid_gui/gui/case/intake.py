"""Files and pasted images come into the case, one after another."""

from collections import deque
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QWidget

from writerid_gui import provenance
from writerid_gui.casework.case import Case
from writerid_gui.casework.pages import CasePage
from writerid_gui.errors import CancelledError
from writerid_gui.gui.case.model import CaseModel
from writerid_gui.gui.case.page_chooser import PageChooser
from writerid_gui.gui.shell.jobs import describe
from writerid_gui.gui.widgets.pyramid import png
from writerid_gui.jobs import Job
from writerid_gui.scans import Scan
from writerid_gui.store.case_file import SUFFIX, CaseFile
from writerid_gui.store.folders import user_folder
from writerid_gui.workflows.cases import casework

Source = Path | QImage


def autosave_folder() -> Path:
    """Where a case lies until the examiner saves it somewhere else."""
    return user_folder() / "Cases"


@dataclass
class _Delivery:
    sources: deque[Source]
    then: Callable[[list[CasePage]], object]
    pages: list[CasePage] = field(default_factory=list)
    refused: list[str] = field(default_factory=list)


class Intake(QObject):
    def __init__(self, model: CaseModel, parent: QWidget) -> None:
        super().__init__(parent)
        self._model, self._session, self._parent = model, model.session, parent
        self._deliveries: deque[_Delivery] = deque()
        model.replaced.connect(self._abandon)

    def take(self, sources: Sequence[Source], then: Callable[[list[CasePage]], object]) -> None:
        """Calls `then` once with all the pages that were read and chosen, if there are any.

        A folder stands for the scans in it.
        """
        self._deliveries.append(_Delivery(deque(sources), then))
        if len(self._deliveries) == 1:
            self._next()

    def _abandon(self) -> None:
        self._deliveries.clear()
        self._session.jobs.drop("intake")

    def _next(self) -> None:
        while self._deliveries and not self._deliveries[0].sources:
            delivery = self._deliveries.popleft()
            if delivery.refused:
                self._session.warned.emit(_summary(delivery.refused), "error")
            if delivery.pages:
                delivery.then(delivery.pages)
        if not self._deliveries:
            return
        model = self._model
        if model.file is None:
            model.file = CaseFile.create(None, model.case)
        source = self._deliveries[0].sources.popleft()
        if isinstance(source, Path) and source.is_dir():
            failed = partial(self._refused, source.name)
            self._session.jobs.start(
                "intake", lambda job: casework.scans_at(source), self._listed, failed=failed
            )
            return
        work = partial(_take_in, model.file, model.case, source)
        failed = partial(
            self._refused, source.name if isinstance(source, Path) else casework.PASTED
        )
        self._session.jobs.start(
            "intake", work, self._taken, doing="Opening the file", failed=failed
        )

    def _listed(self, paths: list[Path]) -> None:
        self._deliveries[0].sources.extendleft(reversed(paths))
        self._next()

    def _taken(self, taken: tuple[tuple[CasePage, ...], Scan | None]) -> None:
        pages, scan = taken
        keep = self._deliveries[0].pages.extend
        if scan is None:
            keep(pages)
            self._next()
        else:
            chooser = PageChooser(self._parent, self._session.jobs, scan, pages, keep)
            chooser.destroyed.connect(self._next)
            chooser.open()

    def _refused(self, name: str, error: Exception) -> None:
        if isinstance(error, CancelledError):
            self._deliveries[0].sources.clear()
        else:
            self._deliveries[0].refused.append(f"{name} was not added. {describe(error)}")
        self._next()


def _take_in(
    file: CaseFile, case: Case, source: Source, job: Job
) -> tuple[tuple[CasePage, ...], Scan | None]:
    """Gives the scan too where there are pages to choose from."""
    pages = casework.take_in(file, source if isinstance(source, Path) else _pasted(source))
    if file.path is None:
        autosave_folder().mkdir(parents=True, exist_ok=True)
        file.save_as(
            autosave_folder() / f"Case {provenance.now():%Y-%m-%d %H.%M} {case.id[:4]}{SUFFIX}"
        )
    return pages, Scan(file.original(pages[0].sha256)) if len(pages) > 1 else None


def _pasted(image: QImage) -> bytes:
    # A clipboard knows nothing of the paper's size, and Qt would record the screen's resolution.
    image = image.copy()
    image.setDotsPerMeterX(1)
    image.setDotsPerMeterY(1)
    return png(image)


def _summary(problems: list[str], most: int = 4) -> str:
    rest = [f"{len(problems) - most} more files were not added."] if len(problems) > most else []
    return "\n".join(problems[:most] + rest)
