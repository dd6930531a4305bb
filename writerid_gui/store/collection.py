"""A collection of known writers: one folder that can be moved, copied or shared."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import ExitStack, closing
from pathlib import Path
from typing import Any, Literal, Self

from numpy.typing import NDArray

from writerid_gui import provenance
from writerid_gui.arrays import Bytes
from writerid_gui.errors import StoreError
from writerid_gui.paths import reachable, readable
from writerid_gui.store.cache import Cache
from writerid_gui.store.catalogue import AMONG, Catalogue, Ids, id_list
from writerid_gui.store.database import Database
from writerid_gui.store.derived import Arrays, DerivedCache
from writerid_gui.store.features import FeatureCache, PageFeatures
from writerid_gui.store.files import explained, inside, is_writable
from writerid_gui.store.folders import DATABASE, is_clutter
from writerid_gui.store.journal import EntryFacts, Journal, user_journal
from writerid_gui.store.known import KnownPage, NewPage
from writerid_gui.store.originals import Originals
from writerid_gui.store.revision import revising
from writerid_gui.store.schema import COLLECTION, seal

# In `being_erased`, in place of a page id: the cache is clean, and fits need not be lost again.
_ONLY_ORIGINALS = 0


class Collection(Catalogue):
    """Any thread may use it, and several programs may have it open at once."""

    def __init__(self, path: Path, database: Database) -> None:
        """Use `open` or `create`."""
        super().__init__(database)
        database.check()
        about = database.rows("SELECT id, synthetic FROM about")
        if len(about) != 1:
            raise StoreError(f"{path} has been altered: it does not say which collection it is.")
        self.path, self.read_only = path, database.read_only
        self.id, self.synthetic = str(about[0][0]), bool(about[0][1])
        self.journal = Journal(database)
        self.originals = Originals(path)
        self._cache = Cache(path, self.journal, self.read_only)
        self.features = FeatureCache(self._cache)
        self._derived = DerivedCache(self._cache)
        self.while_open: dict[str, Any] = {}
        """For what is built on the mapped descriptors, and so must go when they do."""
        self.undeleted: list[Path] = []
        """Files of erased pages that could not be deleted. Each opening tries again."""

    @staticmethod
    def exists(path: Path | str) -> bool:
        return reachable(Path(path, DATABASE)).is_file()

    @classmethod
    def open(cls, path: Path | str, *, read_only: bool = False) -> Self:
        with explained(path):
            if not cls.exists(path):
                raise StoreError(f"There is no collection at {path}.")
            folder = Path(path).resolve()
            file = inside(folder, DATABASE)
            database = Database(file, COLLECTION, read_only=read_only or not is_writable(file))
        with ExitStack() as on_failure:
            on_failure.enter_context(closing(database))
            collection = cls(folder, database)
            on_failure.callback(collection.close)
            if not collection.read_only:
                collection.finish_erasure()
            on_failure.pop_all()
        return collection

    @classmethod
    def create(cls, path: Path | str, synthetic: bool = False, *, exist_ok: bool = False) -> Self:
        with explained(path):
            folder = Path(path).resolve()
            reachable(folder).mkdir(parents=True, exist_ok=True)
            is_empty = all(is_clutter(one.name) for one in reachable(folder).iterdir())
            if not (is_empty or cls.exists(path)):
                raise StoreError(f"{path} holds other files. A collection needs its own folder.")
        with closing(Database(inside(folder, DATABASE), COLLECTION, create=True)) as database:
            if not (_found(database, synthetic) or exist_ok):
                raise StoreError(f"There is already a collection at {path}.")
        return cls.open(folder)

    def close(self) -> None:
        self.while_open.clear()
        self.features.close()
        self._cache.close()
        self.database.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    def original(self, sha256: str) -> bytes:
        """The file as it was enrolled. Its hash is checked on every reading."""
        return self.originals.read(sha256)

    def mend_original(self, sha256: str, data: bytes) -> None:
        """Put back an enrolled file whose stored copy has been lost or damaged."""
        if self.pages_of_file(sha256) and self.originals.fault(sha256):
            with self.database.transaction():
                if self.pages_of_file(sha256):  # not erased meanwhile
                    self.originals.keep(sha256, data)

    def add_pages(self, pages: Sequence[NewPage]) -> list[int | KnownPage]:
        """For each page its new id or, if the image is already enrolled, the page that has it."""
        outcomes: list[int | KnownPage] = []
        kept = set()
        with revising(self, "enrol") as revision:
            self.originals.remove_partial()
            for page in pages:
                twin = revision.twin_of(page)
                if twin is None and page.sha256 not in kept:
                    self.originals.keep(page.sha256, page.original)
                    kept.add(page.sha256)
                outcomes.append(twin or revision.add_page(page))
        return outcomes

    def descriptors(self, version: str) -> tuple[Ids, Bytes]:
        """Page ids and their cached vectors, mapped read-only. Not all of them are searched."""
        return self.features.descriptors(version)

    def feature_details(self, page_id: int, version: str) -> bytes:
        return self.features.details(int(page_id), version)

    def put_features(self, page_id: int, version: str, vector: Bytes, details: bytes) -> None:
        self.put_many_features(version, [(page_id, vector, details)])

    def put_many_features(self, version: str, pages: Iterable[tuple[int, Bytes, bytes]]) -> None:
        """One trip to the disk for all of them. Pages erased meanwhile are left out."""
        rows = [PageFeatures(int(page_id), vector, details) for page_id, vector, details in pages]
        sql = f"SELECT id FROM pages WHERE id {AMONG}"
        present = set(self.database.column(sql, id_list(row.page_id for row in rows)))
        self.features.put(version, [row for row in rows if row.page_id in present])

    def load_derived(self, key: str) -> Arrays | None:
        return self._derived.load(key)

    def save_derived(self, key: str, arrays: Mapping[str, NDArray[Any]]) -> None:
        self._derived.save(key, arrays)

    def log_search(
        self,
        kind: Literal["search", "compare"],
        sha256: str,
        page: int,
        method_version: str,
        revision: int,
        writer_ids: Iterable[int],
    ) -> None:
        facts = EntryFacts(
            writer_ids=tuple(map(int, writer_ids)),
            sha256=sha256,
            page=page,
            method_version=method_version,
            collection_id=self.id if self.read_only else "",
        )
        if self.read_only:
            with user_journal() as journal:
                journal.append(kind, revision, facts)
        else:
            self.journal.append(kind, revision, facts)

    def writers_shown(self, sha256: str, page: int) -> set[int]:
        """The ids of those whom any search with this page has listed."""
        searches = self.journal.searches_of(sha256)
        if self.read_only:
            with user_journal() as journal:
                searches += (f for f in journal.searches_of(sha256) if f.collection_id == self.id)
        return {writer for facts in searches if facts.page == page for writer in facts.writer_ids}

    def note_case(self, case_id: str, number: str, path: str, writer_ids: Iterable[int]) -> None:
        """Remember that a case names these writers, so that an erasure can list it."""
        if self.read_only:
            return
        with self.database.transaction() as connection:
            connection.execute(
                "REPLACE INTO cases VALUES (?, ?, ?)", (case_id, number, readable(path))
            )
            connection.execute(
                "INSERT OR IGNORE INTO case_writers SELECT value, ? FROM json_each(?)",
                (case_id, id_list(writer_ids)),
            )

    def finish_erasure(self) -> None:
        """Remove the files of erased pages. It is repeated on opening until they are all gone."""
        pending = "SELECT page_id FROM being_erased"
        if not self.database.column(pending):
            return
        with self.database.transaction() as connection:
            page_ids = self.database.column(pending)
            in_cache = [] if page_ids == [_ONLY_ORIGINALS] else self._erase_cached(page_ids)
            originals = self.originals.remove_all_but(set(self.file_names()))
            self.undeleted = in_cache + originals
            if not in_cache:
                connection.execute("DELETE FROM being_erased")
                if originals:
                    connection.execute("INSERT INTO being_erased VALUES (?)", (_ONLY_ORIGINALS,))

    def _erase_cached(self, page_ids: Sequence[int]) -> list[Path]:
        try:
            self.features.erase(page_ids)
            return self._derived.erase()
        except StoreError as error:
            if not isinstance(error.__cause__, OSError):
                raise
            return [Path(error.__cause__.filename or self._cache.path())]


def _found(database: Database, synthetic: bool) -> bool:
    """Make a blank database a collection. False if it is not blank."""
    if not database.is_blank():
        return False
    with database.transaction() as connection:
        if not database.is_blank():  # another program was quicker
            return False
        COLLECTION.create(connection)
        about = provenance.new_id(), int(synthetic)
        connection.execute("INSERT INTO about VALUES (?, ?, 0, 0)", about)
        facts = EntryFacts(collection_id=about[0], seals={"about": seal(about)})
        Journal(database).append("create", 0, facts)
    return True
