"""Pages for tests of the store, which never looks inside an original."""

from dataclasses import replace

import numpy as np

from writerid_gui.store.files import sha256
from writerid_gui.store.known import NewPage

VERSION = "test/1"


def original(number):
    return f"<synthetic original {number}>".encode()


def vector(number):
    return np.frombuffer(f"<vector {number:06}>".encode(), np.uint8)


def new_page(writer, number, **changes):
    data, thumbnail = original(number), f"<thumbnail {number}>".encode()
    page = NewPage(
        writer, data, sha256(data), 1, f"file-{number}.png", f"image {number}", thumbnail
    )
    return replace(page, **changes)


def add(collection, writer, *numbers):
    """Enrols pages with features, and gives their ids."""
    ids = collection.add_pages([new_page(writer, number) for number in numbers])
    features = [
        (i, vector(n), f"<details {n}>".encode())
        for i, n in zip(ids, numbers, strict=True)
        if isinstance(i, int)
    ]
    collection.put_many_features(VERSION, features)
    return ids


def every_byte(folder):
    return b"".join(path.read_bytes() for path in sorted(folder.rglob("*")) if path.is_file())
