"""One change to a collection: its rows, its number and its journal entry, all or none."""

import secrets
import sqlite3
from collections.abc import Iterator, Mapping
from contextlib import contextmanager

from writerid_gui.errors import StoreError
from writerid_gui.ink.preparation import Adjustments
from writerid_gui.paths import readable
from writerid_gui.store.catalogue import Catalogue
from writerid_gui.store.documents import to_json
from writerid_gui.store.files import sha256
from writerid_gui.store.journal import EntryFacts, Journal
from writerid_gui.store.known import CLOSED, UNSOLVED, KnownPage, NewPage, detail, writer_name
from writerid_gui.store.schema import SEALED, STATE, seal

State = Mapping[str, str | int]
"""Some of the columns that `schema.STATE` names."""


class Revision:
    def __init__(self, catalogue: Catalogue, connection: sqlite3.Connection) -> None:
        self.number = catalogue.revision + 1
        self.connection = connection
        self.seals: dict[str, str] = {}
        self.writer_ids: set[int] = set()
        self.page_ids: set[int] = set()
        self._catalogue = catalogue
        self._new_writers: dict[str, int] = {}

    def writer_id(self, name: str) -> int:
        """Of the writer with this name, who is added if there is none."""
        name = writer_name(name)
        if known := self._catalogue.writer_named(name):
            return known.id
        if name not in self._new_writers:
            new = self.connection.execute("INSERT INTO writers DEFAULT VALUES").lastrowid
            assert new is not None
            self._write("names", new, name)
            self._new_writers[name] = new
        return self._new_writers[name]

    def rename(self, writer_id: int, name: str) -> str:
        """Gives the former name."""
        former, name = self._catalogue.writer(writer_id).name, writer_name(name)
        if name != former:
            self._retire("names", writer_id)
            self._write("names", writer_id, name)
            self.writer_ids.add(writer_id)
        return former

    def twin_of(self, page: NewPage) -> KnownPage | None:
        """The enrolled page that stands in this one's way, because it is the same image."""
        twins = self._catalogue.pages_of_image(page.fingerprint)
        for twin in sorted(twins, key=lambda twin: twin.withdrawn):
            if twin.withdrawn:
                if (twin.writer, twin.adjustments) == (writer_name(page.writer), page.adjustments):
                    return twin
            elif not are_different_parts(twin.adjustments, page.adjustments):
                return twin
        return None

    def add_page(self, page: NewPage, is_unsolved: bool = False) -> int:
        last = self._catalogue.database.value("SELECT seq FROM sqlite_sequence WHERE name='pages'")
        page_id: int = (last or 0) + 1
        self._write(
            "pages",
            page_id,
            page.sha256,
            page.number,
            readable(page.file_name),
            to_json(page.adjustments).decode(),
            page.fingerprint,
            sha256(page.thumbnail),
        )
        self.connection.execute("INSERT INTO thumbnails VALUES (?, ?)", (page_id, page.thumbnail))
        details, traits = page.details, page.details.traits
        texts = details.document, details.date, traits.script, traits.style, details.acquisition
        writer_id = UNSOLVED if is_unsolved else self.writer_id(page.writer)
        values: tuple[str | int, ...] = (writer_id, is_unsolved, *texts)
        self._write_state(page_id, _stored(dict(zip(STATE, values, strict=True))))
        return page_id

    def change_page(self, page_id: int, changes: State) -> State:
        """Gives the former values of what was changed."""
        sql = f"SELECT {', '.join(STATE)} FROM states WHERE page_id = ? AND until IS NULL"
        row = self.connection.execute(sql, (page_id,)).fetchone()
        if row is None:
            raise StoreError(f"Page number {page_id} is no longer in the collection.")
        former = dict(zip(STATE, row, strict=True))
        state = former | _stored(changes)
        if former["writer_id"] <= UNSOLVED and (
            int(state["writer_id"]) > UNSOLVED or not state["withdrawn"]
        ):
            raise StoreError(
                f"Page number {page_id} is in the unsolved file, and never counts as known writing."
            )
        if former["withdrawn"] and not state["withdrawn"]:
            self._check_restorable(page_id)
        if state != former:
            self._retire("states", page_id)
            self._write_state(page_id, state)
            self.writer_ids.add(former["writer_id"])
        return {column: former[column] for column in STATE if former[column] != state[column]}

    def check_names(self) -> None:
        """Every writer who was touched and has pages has a name, and has it alone."""
        database = self._catalogue.database
        for writer_id in self.writer_ids:
            if not database.value(_HAS_PAGES, writer_id):
                continue
            name = self._catalogue.writer(writer_id).name
            namesakes = database.column(_NAMESAKES, name, writer_id)
            if any(database.value(_HAS_PAGES, other) for other in namesakes):
                raise StoreError(
                    f"There is already a writer named {name}. If they are one person, merge them."
                )

    def _check_restorable(self, page_id: int) -> None:
        page = self._catalogue.page(page_id)
        for twin in self._catalogue.copies_of_image(page_id):
            if not (twin.withdrawn or are_different_parts(twin.adjustments, page.adjustments)):
                raise StoreError(
                    f"{page.file_name} cannot be restored: the same image has since been enrolled "
                    f"under {twin.writer}."
                )

    def _write_state(self, page_id: int, state: State) -> None:
        self._write("states", page_id, *(state[column] for column in STATE))
        self.page_ids.add(page_id)
        self.writer_ids.add(int(state["writer_id"]))

    def _write(self, table: str, key: int, *values: object) -> None:
        row = key, self.number, secrets.token_hex(16), *values
        marks = ", ".join("?" * len(row))
        self.connection.execute(
            f"INSERT INTO {table} ({', '.join(SEALED[table])}) VALUES ({marks})", row
        )
        self.seals[f"{table}/{key}"] = seal(row)

    def _retire(self, table: str, key: int) -> None:
        sql = f"UPDATE {table} SET until = ? WHERE {SEALED[table][0]} = ? AND until IS NULL"
        self.connection.execute(sql, (self.number, key))


_HAS_PAGES = "SELECT 1 FROM states WHERE writer_id = ? AND until IS NULL LIMIT 1"
_NAMESAKES = """
    SELECT writer_id FROM names
    WHERE until IS NULL AND name = ?1 COLLATE NOCASE AND name = ?1 AND writer_id != ?2
"""


@contextmanager
def revising(catalogue: Catalogue, kind: str) -> Iterator[Revision]:
    """The collection's next revision, which is not made if nothing changes."""
    with catalogue.database.transaction() as connection:
        revision = Revision(catalogue, connection)
        yield revision
        revision.writer_ids -= {UNSOLVED, CLOSED}
        if revision.seals or revision.writer_ids or revision.page_ids:
            connection.execute("UPDATE about SET revision = ?", (revision.number,))
            revision.check_names()
            ids = tuple(sorted(revision.writer_ids)), tuple(sorted(revision.page_ids))
            Journal(catalogue.database).append(
                kind, revision.number, EntryFacts(*ids, revision.seals)
            )


def _stored(state: State) -> dict[str, str | int]:
    return {k: detail(k, v) if isinstance(v, str) else int(v) for k, v in state.items()}


def are_different_parts(one: Adjustments, other: Adjustments) -> bool:
    """Whether they are different regions, as two hands on one sheet are enrolled."""
    return bool(one.regions and other.regions and one.regions != other.regions)
