"""Where a reported case's collection and originals lay, which its record does not say."""

from contextlib import suppress
from pathlib import Path

from writerid_gui.casework.case import Case
from writerid_gui.store.files import sha256
from writerid_gui.store.folders import user_folder


def remember_places(case: Case) -> None:
    """Note where the case's originals and collection lie, for `verify` to find them."""
    places = {page.sha256: page.origin for page in case.pages() if page.origin}
    if case.collection_path:
        places[case.collection_id] = case.collection_path
    with suppress(OSError):  # `verify` must then be told
        for key, place in places.items():
            _entry(key).parent.mkdir(parents=True, exist_ok=True)
            _entry(key).write_text(place, encoding="utf-8")


def remembered_place(key: str) -> str:
    """The path of the original with this SHA-256, or of the collection with this id; or empty."""
    try:
        return _entry(key).read_text(encoding="utf-8")
    except (OSError, ValueError):
        return ""


def _entry(key: str) -> Path:
    return user_folder() / "places" / sha256(key.encode())  # a stranger's record supplies the key
