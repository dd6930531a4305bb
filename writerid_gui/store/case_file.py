"""A case on disk: one file with its originals and its issued reports."""

from collections.abc import Iterable
from contextlib import ExitStack, closing
from dataclasses import replace
from pathlib import Path
from sqlite3 import Connection
from threading import RLock
from typing import Any, Self

from writerid_gui.casework.case import Case
from writerid_gui.casework.history import IssuedReport
from writerid_gui.errors import StoreError
from writerid_gui.store.case_json import case_from_json, laid_out
from writerid_gui.store.database import Database, Schema, application_id
from writerid_gui.store.documents import from_json, to_json
from writerid_gui.store.files import explained, is_writable, replacing, sha256
from writerid_gui.store.migrations import CASE_FORMAT, migrated_case
from writerid_gui.store.outputs import check_output
from writerid_gui.store.record import Record

SUFFIX = ".widcase"

# A database and not an archive, so that an autosave does not write every original again.
_SCHEMA = Schema(
    "case",
    int.from_bytes(b"WIDk"),
    CASE_FORMAT,
    """
    CREATE TABLE content (json BLOB NOT NULL, sha256 TEXT NOT NULL);
    CREATE TABLE files (sha256 TEXT PRIMARY KEY, data BLOB NOT NULL)
    """,
)


class CaseFile:
    """Any thread may use it. `case` is the value that was last saved.

    A file of an earlier format is left as it is until the first save, which converts it whole.
    """

    def __init__(self, database: Database) -> None:
        """Use `open` or `create`."""
        database.check()
        self._database, self._lock = database, RLock()
        self._added: set[str] = set()
        what = str(database.path)
        with database.snapshot() as reader:
            content = reader.execute("SELECT CAST(json AS BLOB), sha256 FROM content").fetchall()
            (found,) = reader.execute("PRAGMA user_version").fetchone()
        if len(content) != 1 or sha256(content[0][0]) != content[0][1]:
            raise StoreError(f"{what} is damaged or has been altered: it does not match its hash.")
        self._saved_hash: str = content[0][1]
        data = content[0][0]
        if found < CASE_FORMAT:
            data = to_json(migrated_case(from_json(data, dict[str, Any], what), found, what))
        self.case = case_from_json(data, what)

    @classmethod
    def create(cls, path: Path | None, case: Case) -> Self:
        """With no path, the case is held in memory until `save_as`. No file is overwritten."""
        database = Database(None, _SCHEMA)
        database.create_if_blank()
        with database.transaction() as connection:
            _write(connection, to_json(laid_out(case)))
        case_file = cls(database)
        if path is not None:
            if path.exists():
                raise StoreError(f"{path} already exists.")
            case_file.save_as(path)
        return case_file

    @classmethod
    def open(cls, path: Path | str, *, read_only: bool = False) -> Self:
        with explained(path):
            file = Path(path).resolve()
            if not file.is_file():
                raise StoreError(f"There is no case at {path}.")
            database = Database(file, _SCHEMA, read_only=read_only or not is_writable(file))
        with ExitStack() as on_failure:
            on_failure.enter_context(closing(database))
            case_file = cls(database)
            on_failure.pop_all()
        return case_file

    @staticmethod
    def is_case(path: Path) -> bool:
        """By content: a case may have been renamed, and a scan may be called anything."""
        with explained(path):
            return application_id(path) == _SCHEMA.application_id

    @property
    def path(self) -> Path | None:
        return self._database.path

    @property
    def read_only(self) -> bool:
        return self._database.read_only

    def save(self, case: Case) -> None:
        self._save(case)

    def save_as(self, path: Path, case: Case | None = None) -> None:
        """Write a copy, and go on working in the copy."""
        with self._lock:
            case, path = case or self.case, path.resolve()
            if path == self.path and not self._database.has_moved():
                return self.save(case)
            check_output(path)
            content = self._encoded(case)
            with replacing(path) as partial:
                self._database.copy_to(partial)
                with closing(Database(partial, _SCHEMA)) as copy, copy.transaction() as connection:
                    _write(connection, content)
                # Left by a crash, it would be played back into the new file.
                Path(f"{path}-journal").unlink(missing_ok=True)
            former, self._database = self._database, Database(path, _SCHEMA)
            self.case, self._saved_hash = case, sha256(content)
            former.close()

    def add_original(self, data: bytes) -> str:
        """Gives its SHA-256. If no saved case comes to refer to it, closing drops it."""
        with self._lock, self._database.transaction() as connection:
            digest = _keep(connection, data)
            self._added.add(digest)
        return digest

    def digests(self) -> set[str]:
        """Of all the files that it holds."""
        with self._lock:
            return set(self._database.column("SELECT sha256 FROM files"))

    def original(self, digest: str) -> bytes:
        """Its hash is checked on every reading."""
        with self._lock:
            data = self._database.value("SELECT data FROM files WHERE sha256 = ?", digest)
        if data is None:
            raise StoreError(f"The file with SHA-256 {digest} is missing from the case.")
        if not isinstance(data, bytes) or sha256(data) != digest:
            raise StoreError(f"The file with SHA-256 {digest} has been altered in the case.")
        return data

    def issue(
        self,
        case: Case,
        pdf: bytes,
        report_id: str,
        authorised_by: str,
        reason: str = "",
        printed: Iterable[str] = (),
    ) -> Case:
        """Freeze a report with its record, and give the case as it is then saved."""
        amendment = len(case.reports)
        record = Record.of(case, pdf, report_id, amendment, printed).to_json()
        report = IssuedReport(amendment, sha256(pdf), sha256(record), authorised_by, reason)
        issued = replace(case, reports=(*case.reports, report)).noting(f"Issued report {report_id}")
        self._save(issued, pdf, record)
        return issued

    def issued(self, amendment: int) -> tuple[bytes, bytes]:
        """A frozen report's PDF and record."""
        for report in self.case.reports:
            if report.amendment == amendment:
                return self.original(report.pdf_sha256), self.original(report.record_sha256)
        raise StoreError(f"The case has no issued report number {amendment}.")

    def close(self) -> None:
        with self._lock, closing(self._database):
            unused = self._added - self.case.originals()
            unused -= {d for r in self.case.reports for d in (r.pdf_sha256, r.record_sha256)}
            self._added.clear()
            if unused and not self._database.has_moved():
                with self._database.transaction() as connection:
                    if not self._is_changed_elsewhere():
                        connection.executemany("DELETE FROM files WHERE sha256 = ?", zip(unused))

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    def _save(self, case: Case, *files: bytes) -> None:
        with self._lock:
            if case == self.case:
                return
            content = self._encoded(case)
            with self._database.transaction() as connection:
                if self._is_changed_elsewhere():
                    raise StoreError(
                        f"{self.path} has been changed by another program since it was opened "
                        "here. Save under another name to keep both."
                    )
                for data in files:
                    _keep(connection, data)
                _write(connection, content)
            self.case, self._saved_hash = case, sha256(content)

    def _encoded(self, case: Case) -> bytes:
        if case.reports[: len(self.case.reports)] != self.case.reports:
            raise StoreError("An issued report cannot be changed or removed. Issue an amendment.")
        content = to_json(laid_out(case))
        case_from_json(content, "The case to be saved")  # never write what would not reopen
        return content

    def _is_changed_elsewhere(self) -> bool:
        return bool(self._database.value("SELECT sha256 FROM content") != self._saved_hash)


def _write(connection: Connection, content: bytes) -> None:
    connection.execute(
        "REPLACE INTO content (rowid, json, sha256) VALUES (1, ?, ?)", (content, sha256(content))
    )
    connection.execute(f"PRAGMA user_version = {CASE_FORMAT}")


def _keep(connection: Connection, data: bytes) -> str:
    digest = sha256(data)
    connection.execute("INSERT OR IGNORE INTO files VALUES (?, ?)", (digest, data))
    return digest
