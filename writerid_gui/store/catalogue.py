"""Questions put to a collection, as it is now or as it stood at a revision."""

from collections.abc import Iterable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from writerid_gui.errors import StoreError
from writerid_gui.evidence.findings import Traits
from writerid_gui.ink.preparation import Adjustments
from writerid_gui.store.database import Database
from writerid_gui.store.documents import from_json, to_json
from writerid_gui.store.known import CLOSED, UNSOLVED, KnownPage, Writer, tidy

Ids = NDArray[np.int64]

ERASED = "(erased)"
AMONG = "IN (SELECT value FROM json_each(?))"
HAS_PAGES = "EXISTS (SELECT 1 FROM states s WHERE s.writer_id = n.writer_id AND s.until IS NULL)"

_AT_REVISION = "since <= ?1 AND (until IS NULL OR until > ?1)"
_COUNT = "(SELECT count(*) FROM states s WHERE s.writer_id = n.writer_id AND until IS NULL AND {})"
_WRITER = f"n.writer_id, name, {_COUNT.format('NOT withdrawn')}, {_COUNT.format('withdrawn')}"
_WRITERS = f"FROM names n WHERE until IS NULL AND {HAS_PAGES}"
_THEIRS = "writer_id IN (SELECT value FROM json_each(?2))"
_THEIR_NAMES = f"SELECT writer_id, name FROM names WHERE {_THEIRS}"
_THEIR_PAGES = (
    "SELECT page_id, writer_id, document, script, style FROM states "
    f"WHERE {_THEIRS} AND NOT withdrawn"
)
# Each table is scanned on its own, which is quicker than a join. The + keeps SQLite from
# looking the matches up one by one.
_MENTIONING = """(
    +writer_id IN (SELECT writer_id FROM names WHERE until IS NULL AND name GLOB ?)
    OR +page_id IN (SELECT id FROM pages WHERE file_name GLOB ?)
    OR document GLOB ? OR date GLOB ? OR script GLOB ? OR style GLOB ? OR acquisition GLOB ?
)"""
_PAGES = """
    SELECT p.id, s.writer_id, coalesce(name, 'the unsolved file'), sha256, number, file_name,
        adjustments, document, date, script, style, acquisition, withdrawn
    FROM states s CROSS JOIN pages p ON p.id = s.page_id
    LEFT JOIN names n ON n.writer_id = s.writer_id AND n.until IS NULL
"""


class Withdrawal(NamedTuple):
    page_id: int
    writer_id: int
    document: str


def id_list(ids: Iterable[int]) -> str:
    """The value for AMONG, which takes any number of ids."""
    return to_json([int(one) for one in ids]).decode()


class Catalogue:
    """A writer is listed while they have a page, withdrawn or not."""

    def __init__(self, database: Database) -> None:
        self.database = database
        self._membership: tuple[tuple[int, int], tuple[Ids, Ids]] | None = None

    @property
    def revision(self) -> int:
        """Rises by one with every change. Searches do not change it."""
        return int(self.database.value("SELECT revision FROM about"))

    def erased_since(self, revision: int) -> bool:
        return self._last_erasure() > revision

    def corrected_since(self, revision: int, writer_ids: Iterable[int]) -> bool:
        """Whether any of them has been renamed, or has a page that is no longer searched as it was.

        A change that was undone does not count, and nor does a new page.
        """
        values = self._at(revision), id_list(writer_ids)
        return any(
            self.database.rows(
                f"{rows} AND {_AT_REVISION} EXCEPT {rows} AND until IS NULL LIMIT 1", *values
            )
            for rows in (_THEIR_NAMES, _THEIR_PAGES)
        )

    def names_filed_under(self, page_id: int) -> set[str]:
        """Every name that the page's writers, past and present, have had."""
        holders = "SELECT writer_id FROM states WHERE page_id = ?"
        sql = f"SELECT name FROM names WHERE writer_id IN ({holders})"
        return set(self.database.column(sql, int(page_id)))

    def writers(self, text: str = "", offset: int = 0, limit: int = -1) -> list[Writer]:
        """By name; with `text`, those whose name holds it."""
        rows = self.database.rows(
            f"SELECT {_WRITER} {_WRITERS} AND name GLOB ? ORDER BY name COLLATE NOCASE "
            "LIMIT ? OFFSET ?",
            _containing(text),
            limit,
            offset,
        )
        return [Writer(*row) for row in rows]

    def count_writers(self, text: str = "") -> int:
        sql = f"SELECT count(*) {_WRITERS} AND name GLOB ?"
        return int(self.database.value(sql, _containing(text)))

    def writer(self, writer_id: int) -> Writer:
        sql = f"SELECT {_WRITER} {_WRITERS} AND writer_id = ?"
        for row in self.database.rows(sql, int(writer_id)):
            return Writer(*row)
        raise StoreError(f"Writer number {writer_id} is no longer in the collection.")

    def writer_named(self, name: str) -> Writer | None:
        sql = f"SELECT {_WRITER} {_WRITERS} AND name = ?1 COLLATE NOCASE AND name = ?1"
        return next((Writer(*row) for row in self.database.rows(sql, tidy(name))), None)

    def writer_names(self, writer_ids: Iterable[int], revision: int | None = None) -> list[str]:
        ids = [int(one) for one in writer_ids]
        sql = f"SELECT writer_id, name FROM names WHERE {_AT_REVISION} AND writer_id {AMONG}"
        names = dict(self.database.rows(sql, self._at(revision), id_list(ids)))
        return [names.get(one, ERASED) for one in ids]

    def pages(
        self,
        writer_id: int | None = None,
        text: str = "",
        withdrawn: bool | None = False,
        offset: int = 0,
        limit: int = -1,
    ) -> list[KnownPage]:
        """In order of enrolment. `withdrawn=None` gives both kinds."""
        source, values = _page_filter(writer_id, text, withdrawn)
        chosen = f"SELECT page_id FROM {source} ORDER BY page_id LIMIT ? OFFSET ?"
        return self._pages(f"s.page_id IN ({chosen})", *values, limit, offset)

    def count_pages(
        self, writer_id: int | None = None, text: str = "", withdrawn: bool | None = False
    ) -> int:
        source, values = _page_filter(writer_id, text, withdrawn)
        return int(self.database.value(f"SELECT count(*) FROM {source}", *values))

    def page(self, page_id: int) -> KnownPage:
        for page in self._pages("s.page_id = ?", int(page_id)):
            return page
        raise StoreError(f"Page number {page_id} is no longer in the collection.")

    def unsolved_pages(
        self, revision: int | None = None, with_closed: bool = False
    ) -> list[KnownPage]:
        rows = self.database.rows(
            f"{_PAGES} WHERE s.writer_id IN ({UNSOLVED}, ?2) AND s.since <= ?1 "
            "AND (s.until IS NULL OR s.until > ?1) ORDER BY s.page_id",
            self._at(revision),
            CLOSED if with_closed else UNSOLVED,
        )
        return [_known_page(row) for row in rows]

    def pages_of_file(self, sha256: str) -> list[KnownPage]:
        return self._pages("s.page_id IN (SELECT id FROM pages WHERE sha256 = ?)", sha256)

    def pages_of_image(self, fingerprint: str) -> list[KnownPage]:
        return self._pages("s.page_id IN (SELECT id FROM pages WHERE fingerprint = ?)", fingerprint)

    def copies_of_image(self, page_id: int) -> list[KnownPage]:
        """The other pages with this one's very pixels."""
        image = self.database.value("SELECT fingerprint FROM pages WHERE id = ?", int(page_id))
        return [page for page in self.pages_of_image(image) if page.id != page_id]

    def page_ids(self) -> list[int]:
        """Of every page that it holds, searched or not."""
        return self.database.column("SELECT id FROM pages")

    def file_names(self) -> dict[str, str]:
        """For the SHA-256 of each original, a name that it was enrolled under."""
        return dict(self.database.rows("SELECT sha256, min(file_name) FROM pages GROUP BY sha256"))

    def thumbnail(self, page_id: int) -> bytes:
        """A JPEG; empty for a page that has been erased."""
        jpeg = self.database.value("SELECT jpeg FROM thumbnails WHERE page_id = ?", int(page_id))
        return jpeg if isinstance(jpeg, bytes) else b""

    def membership(self, revision: int | None = None) -> tuple[Ids, Ids]:
        """The searched pages' ids, in rising order, and their writers' ids. Both are read-only."""
        key, known = (self._at(revision), self._last_erasure()), self._membership
        if known and known[0] == key:
            return known[1]
        # One string is several times quicker than 100,000 tuples, and is made without the GIL.
        text = self.database.value(
            "SELECT group_concat(page_id || ' ' || writer_id, ' ') FROM states "
            f"WHERE {_AT_REVISION} AND NOT withdrawn",
            key[0],
        )
        pairs = np.fromstring(text or "", np.int64, sep=" ").reshape(-1, 2)
        ids = np.ascontiguousarray(pairs[pairs[:, 0].argsort()].T)
        ids.flags.writeable = False
        self._membership = key, (ids[0], ids[1])
        return ids[0], ids[1]

    def withdrawals(self, revision: int | None = None) -> list[Withdrawal]:
        """The known pages that are not searched, the one last changed at the end."""
        rows = self.database.rows(
            f"SELECT page_id, writer_id, document FROM states WHERE {_AT_REVISION} "
            f"AND withdrawn AND writer_id > {UNSOLVED} ORDER BY since, page_id",
            self._at(revision),
        )
        return [Withdrawal(*row) for row in rows]

    def ever_withdrawn(self) -> set[int]:
        """The ids of the pages that are withdrawn, or were once."""
        return {row[0] for row in self.database.rows("SELECT page_id FROM states WHERE withdrawn")}

    def page_records(self, revision: int | None = None) -> dict[int, tuple[str, Traits]]:
        """The source document and traits of each searched page that has any."""
        rows = self.database.rows(
            f"SELECT page_id, document, script, style FROM states WHERE {_AT_REVISION} "
            "AND NOT withdrawn AND (document != '' OR script != '' OR style != '')",
            self._at(revision),
        )
        traits = {pair: Traits(*pair) for pair in {row[2:] for row in rows}}
        return {row[0]: (row[1], traits[row[2:]]) for row in rows}

    def _at(self, revision: int | None) -> int:
        latest = self.revision
        if revision is not None and not 0 <= revision <= latest:
            raise StoreError(f"The collection has no revision {revision}: its latest is {latest}.")
        return latest if revision is None else int(revision)

    def _last_erasure(self) -> int:
        return int(self.database.value("SELECT last_erasure FROM about"))

    def _pages(self, condition: str, *values: object) -> list[KnownPage]:
        rows = self.database.rows(
            f"{_PAGES} WHERE s.until IS NULL AND {condition} ORDER BY s.page_id", *values
        )
        return [_known_page(row) for row in rows]


def _known_page(row: Any) -> KnownPage:
    page_id, writer_id, writer, sha256, number, file_name = row[:6]
    stored, document, date, script, style, acquisition, withdrawn = row[6:]
    adjustments = from_json(stored, Adjustments, f"Page number {page_id}")
    return KnownPage(
        page_id,
        writer_id,
        writer,
        sha256,
        number,
        file_name,
        adjustments,
        document,
        date,
        Traits(script, style),
        acquisition,
        bool(withdrawn),
    )


def _page_filter(writer_id: int | None, text: str, withdrawn: bool | None) -> tuple[str, list[Any]]:
    conditions: dict[str, list[Any]] = {"until IS NULL": [], f"+writer_id > {UNSOLVED}": []}
    if writer_id is not None:
        conditions["writer_id = ?"] = [int(writer_id)]
    if withdrawn is not None:
        conditions["withdrawn = ?"] = [withdrawn]
    if text:
        conditions[_MENTIONING] = [_containing(text)] * _MENTIONING.count("?")
    values = [value for given in conditions.values() for value in given]
    return f"states WHERE {' AND '.join(conditions)}", values


def _containing(text: str) -> str:
    """A GLOB pattern that ignores case in any script; LIKE does so only in ASCII."""

    def either_case(character: str) -> str:
        forms = {f for f in (character, character.lower(), character.upper()) if len(f) == 1}
        return f"[{''.join(forms)}]" if len(forms) > 1 or character in "*?[" else character

    return f"*{''.join(map(either_case, tidy(text)))}*"
