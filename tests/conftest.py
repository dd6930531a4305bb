"""Fixtures for every test. Nothing here touches the user's own files or needs a display."""

import json
import os
import shutil
from functools import cache
from pathlib import Path

import pytest
from hypothesis import settings
from PIL import Image

from writerid_gui.resources import RESOURCES

pytest.register_assert_rewrite("tests.workflows.searched")
os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
settings.register_profile("seeded", derandomize=True, database=None, deadline=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session", autouse=True)
def session_home(tmp_path_factory):
    """Covers fixtures of wider scope, which are made before `user_home`."""
    with pytest.MonkeyPatch.context() as patch:
        home = tmp_path_factory.mktemp("home")
        patch.setenv("WRITERID_HOME", str(home))
        patch.setenv("XDG_CONFIG_HOME", str(home / "config"))
        yield


@pytest.fixture(autouse=True)
def user_home(tmp_path_factory, monkeypatch):
    """An empty user folder for each test, outside its `tmp_path`."""
    home = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("WRITERID_HOME", str(home))
    return home


@pytest.fixture(scope="session")
def shared():
    """The folder of real scans and trials."""
    if not (folder := os.environ.get("WRITERID_SHARED")):
        pytest.skip("WRITERID_SHARED does not name the folder of real scans")
    return Path(folder)


@pytest.fixture(scope="session")
def demo_pages():
    """{"Writer 01": [three paths], ...} for twenty synthetic writers."""
    writers = sorted((RESOURCES / "demo" / "known").iterdir())
    return {writer.name: sorted(writer.iterdir()) for writer in writers}


@pytest.fixture(scope="session")
def questioned():
    """{"letter" | "stranger" | "photo" | "line": (path, true writer or None)}."""
    listing = json.loads((RESOURCES / "demo" / "questioned.json").read_bytes())
    paths = {RESOURCES / "demo" / "questioned" / page["file"]: page["writer"] for page in listing}
    return {path.stem.removeprefix("synthetic-"): (path, writer) for path, writer in paths.items()}


@pytest.fixture
def rescan(tmp_path):
    """Makes a smaller, slightly turned JPEG of a page."""

    def rescanned(path):
        with Image.open(path) as page:
            turned = page.convert("L").rotate(1.5, Image.Resampling.BICUBIC, True, fillcolor=255)
        target = tmp_path / f"rescan-{path.stem}.jpg"
        turned.resize([round(0.8 * side) for side in turned.size]).save(target, quality=70)
        return target

    return rescanned


@pytest.fixture(scope="session")
def demo_folder(tmp_path_factory):
    """The demo collection, enrolled once and closed. Copy it; never open it."""
    from writerid_gui.workflows.enrolment.demo import (
        open_demo,  # slow to import, and many tests need none
    )

    folder = tmp_path_factory.mktemp("demo") / "collection"
    with open_demo(folder=folder).collection:
        return folder


@pytest.fixture(scope="session")
def demo_collection(demo_folder, tmp_path_factory):
    """Open and shared by all tests: search it, but do not edit it."""
    yield from _opened_copy(demo_folder, tmp_path_factory)


@pytest.fixture
def own_collection(demo_folder, tmp_path_factory):
    """An open copy of the demo collection for this test alone."""
    yield from _opened_copy(demo_folder, tmp_path_factory)


@pytest.fixture(scope="session")
def population_folder(demo_pages, tmp_path_factory):
    """The demo's pages with no synthetic mark, so that they are their own population."""
    from writerid_gui import api

    folder = tmp_path_factory.mktemp("population") / "collection"
    with api.Collection.create(folder) as collection:
        entries = [api.Entry(path, name) for name, paths in demo_pages.items() for path in paths]
        api.enrol(collection, entries)
    return folder


@pytest.fixture
def population(population_folder, tmp_path_factory):
    """An open copy of that for this test alone."""
    yield from _opened_copy(population_folder, tmp_path_factory)


@pytest.fixture(scope="session")
def samples(questioned):
    """The demo's questioned pages, prepared."""
    from writerid_gui import api

    return {name: api.prepare(api.read_page(path)) for name, (path, _) in questioned.items()}


@pytest.fixture(scope="session")
def samples_by(demo_pages):
    """Gives a demo writer's three pages, prepared, by the writer's number."""
    from writerid_gui import api

    return cache(lambda n: [api.prepare(api.read_page(p)) for p in demo_pages[f"Writer {n:02}"]])


def _opened_copy(folder, tmp_path_factory):
    from writerid_gui.store.collection import Collection

    copy = shutil.copytree(folder, tmp_path_factory.mktemp("copy") / "collection")
    with Collection.open(copy) as collection:
        yield collection
