"""Finding what a record rests on. It gives hashes and ids, but no folders."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from writerid_gui.casework.case import Case
from writerid_gui.casework.pages import CasePage
from writerid_gui.errors import StoreError, WriterIdError
from writerid_gui.scans import Scan
from writerid_gui.scans.reading import looks_like_scan
from writerid_gui.store.case_file import CaseFile
from writerid_gui.store.collection import Collection
from writerid_gui.store.places import remembered_place
from writerid_gui.workflows.cases.casework import usual_folders


class NotAtHandError(WriterIdError):
    """Something needed for the check is absent, for a reason that is nobody's fault."""


def collection_folders(case: Case, record: Path) -> list[Path]:
    """Where a record's collection may be: where it was, or beside the record."""
    folders = usual_folders(case, record) if case.collection_path else []
    if place := remembered_place(case.collection_id):
        folders.append(Path(place))
    for folder in _contents(record.parent):
        with suppress(StoreError), Collection.open(folder, read_only=True) as collection:
            if collection.id == case.collection_id:
                folders.append(folder)
    return folders


class OriginalsSeeker:
    """Looks in some files, folders and cases, first by a page's name and then by its hash alone."""

    def __init__(self, places: Sequence[Path]) -> None:
        self._places = places
        self._holders: dict[str, Path] = {}
        self._unread = self._files()

    def original(self, page: CasePage) -> bytes:
        altered = None
        for file in self._likely(page):
            with suppress(WriterIdError, OSError):
                if data := _read(file, page.sha256):
                    return data
                if file.name == Path(page.file_name).name and page.page_id is None:
                    altered = file
        if altered:
            raise StoreError(f"{altered} is not the file that was examined: its SHA-256 differs.")
        while page.sha256 not in self._holders and (unread := next(self._unread, None)):
            with suppress(WriterIdError, OSError):
                self._holders |= dict.fromkeys(_digests(unread), unread)
        if (holder := self._holders.get(page.sha256)) and (data := _read(holder, page.sha256)):
            return data
        raise NotAtHandError("It was not found. Put it beside the record, or say where it is.")

    def _likely(self, page: CasePage) -> list[Path]:
        name = Path(page.file_name).name
        files = [place / name if place.is_dir() else place for place in self._places]
        # An older record has its own origins. A stranger's must not make us call on a server.
        if page.origin and not page.origin.replace("\\", "/").startswith("//"):
            files.append(Path(page.origin))
        if place := remembered_place(page.sha256):
            files.append(Path(place))
        return files

    def _files(self) -> Iterator[Path]:
        for place in self._places:
            yield from _contents(place)


def _contents(folder: Path) -> list[Path]:
    try:
        return sorted(folder.iterdir())
    except OSError:
        return []


def _read(file: Path, digest: str) -> bytes | None:
    """The original with that hash; None if the file is another."""
    if CaseFile.is_case(file):
        with CaseFile.open(file, read_only=True) as case_file:
            return case_file.original(digest)
    scan = Scan(file)
    return scan.data if scan.sha256 == digest else None


def _digests(file: Path) -> set[str]:
    if CaseFile.is_case(file):
        with CaseFile.open(file, read_only=True) as case_file:
            return case_file.digests()
    return {Scan(file).sha256} if looks_like_scan(file) else set()
