"""Windows on copies of the demo collection. A test that leaks a thread or a widget fails."""

import gc
import shutil
import threading

import pypdfium2
import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication

from tests.gui.driver import Driver, spin
from writerid_gui.gui.case.desk import loading, reasons
from writerid_gui.gui.shell.jobs import Jobs


@pytest.fixture
def launch(qapp, qtbot, caplog, monkeypatch):
    """Starts windows. `qtbot` is here to fail the test on an exception in a slot."""
    qapp.setAttribute(Qt.ApplicationAttribute.AA_DontUseNativeDialogs)
    # Tests wait for all jobs, so the window reads less far ahead than it does in use.
    monkeypatch.setattr(loading, "_PAGES_AHEAD", 2)
    monkeypatch.setattr(reasons, "_REASONS_AHEAD", 1)
    threads, drivers = set(threading.enumerate()), []

    def start():
        drivers.append(Driver())
        return drivers[-1]

    gc.disable()  # as the running program does, so that no worker destroys a Qt object
    yield start
    for driver in drivers:
        if driver.is_open:
            driver.close()
    drivers.clear()
    gc.collect()
    gc.enable()
    spin()
    assert not [r.getMessage() for r in caplog.get_records("call") if r.levelname == "ERROR"]
    assert set(threading.enumerate()) <= threads
    assert QApplication.topLevelWidgets() == []


@pytest.fixture
def jobs(launch):
    jobs = Jobs()
    yield jobs
    jobs.close()


@pytest.fixture
def fresh(launch):
    """At the start screen."""
    return launch()


@pytest.fixture
def folder(demo_folder, tmp_path):
    return shutil.copytree(demo_folder, tmp_path / "collection")


@pytest.fixture
def opened(fresh, folder):
    """With the demo collection open."""
    fresh.open(folder)
    return fresh


@pytest.fixture
def working(opened, questioned):
    """With the candidates for a letter by an enrolled writer."""
    opened.drop(questioned["letter"][0])
    return opened


@pytest.fixture
def hold(monkeypatch):
    """Makes the next call of `module.name` last until it is cancelled. Gives its job."""

    def held(module, name):
        real, jobs = getattr(module, name), []

        def slow(*arguments, job, **options):
            if jobs:
                return real(*arguments, job=job, **options)
            jobs.append(job)
            while True:
                job.step("Held")
                threading.Event().wait(0.01)

        monkeypatch.setattr(module, name, slow)
        return jobs

    return held


@pytest.fixture
def pdf_text():
    def read(path):
        with pypdfium2.PdfDocument(path) as document:
            return " ".join(" ".join(p.get_textpage().get_text_range() for p in document).split())

    return read
