"""Jobs, commands, themes, and the parts that keep long lists and large pages quick."""

import threading
from collections import Counter

import numpy as np
import pytest
from PySide6.QtGui import QColor

from tests.gui.driver import spin, wait_until
from writerid_gui.errors import WriterIdError
from writerid_gui.gui.shell.action_table import MENUS
from writerid_gui.gui.shell.jobs import Jobs
from writerid_gui.gui.widgets.page_canvas import PageCanvas
from writerid_gui.gui.widgets.paged import Listing, PagedModel
from writerid_gui.gui.widgets.pyramid import Pyramid, heat_overlay
from writerid_gui.gui.widgets.sheet import Sheet
from writerid_gui.gui.widgets.tables import TableView
from writerid_gui.gui.widgets.theme import AGAINST, FOR, colour

COMMANDS = [command.name for menu in MENUS.values() for command in menu if command]
TAB_KEYS = (*"1345678", "Ctrl+G", "Ctrl+T", "Ctrl+L", "Ctrl+H")


@pytest.fixture
def jobs(launch):
    jobs = Jobs()
    yield jobs
    jobs.close()


def test_a_superseded_request_is_never_delivered_even_if_it_finishes(jobs):
    release, delivered = threading.Event(), []
    jobs.start("lane", lambda job: release.wait(5) and "old", delivered.append)
    jobs.start("lane", lambda job: "new", delivered.append)
    wait_until(lambda: delivered)
    release.set()
    spin(50)
    assert delivered == ["new"]


def test_writes_keep_their_order_and_finish_on_closing(jobs):
    written = []
    for number in range(20):
        jobs.write(lambda number=number: written.append(number))
    jobs.close()
    assert written == list(range(20))


def test_a_failure_reaches_the_examiner_in_its_own_words(jobs):
    def fail(job):
        raise WriterIdError("The disk is full.")

    heard = []
    jobs.failed.connect(heard.append)
    jobs.start("lane", fail)
    assert wait_until(lambda: heard) == ["The disk is full."]


def test_a_long_table_fetches_only_what_is_seen(jobs):
    fetched = []

    def rows(offset, limit):
        fetched.append(offset)
        return range(offset, offset + limit)

    model = PagedModel(jobs, "numbers", {"Number": str})
    table = TableView("Numbers", model)
    table.show()
    model.show(Listing(lambda: 100_000, rows))
    wait_until(model.rowCount)
    spin(20)
    table.scrollToBottom()
    wait_until(lambda: len(fetched) == 2 and jobs.idle)
    assert model.index(99_999, 0).data() == "99999" and fetched == [0, 99_900]
    table.deleteLater()
    spin()


def test_a_page_is_drawn_upright_with_its_heat_on_the_right_strokes(launch):
    pixels, heat = np.full((301, 601), 255, np.uint8), np.zeros((301, 601), np.float32)
    pixels[:100, :100] = 0
    heat[:100, -100:], heat[-100:, -100:] = 1, -1
    canvas = PageCanvas("Page")
    canvas.resize(200, 360)
    canvas.show_sheet(Sheet.unprepared(Pyramid.of(pixels), rotation=90))
    canvas.decorate((heat_overlay(heat),))
    canvas.show_whole()
    image = canvas.grab().toImage()
    # A quarter turn anticlockwise takes the top left corner to the bottom left.
    seen = [image.pixelColor(x, y).name() for x, y in ((40, 320), (40, 40), (160, 40), (160, 320))]
    assert seen == ["#000000", FOR, AGAINST, "#ffffff"]


def test_every_command_does_something_and_no_shortcut_is_used_twice(working):
    for keys in (*TAB_KEYS, "Ctrl+2"):
        working.press(keys)
    commands = working.window.commands
    assert set(commands._tests) == set(COMMANDS)
    shortcuts = Counter(keys.toString() for name in COMMANDS for keys in commands[name].shortcuts())
    assert max(shortcuts.values()) == 1


def test_every_screen_fits_a_small_display(working):
    for keys in (*TAB_KEYS, "Ctrl+2", "Ctrl+3", "Ctrl+4"):
        working.press(keys)
        least = working.window.minimumSizeHint()
        assert least.width() <= 1366 and least.height() <= 680, keys


def test_the_theme_is_remembered(fresh, launch):
    fresh.menu("dark")
    fresh.close()
    again = launch()
    assert again.window.commands["dark"].isChecked() and colour("panel").lightness() < 60
    again.menu("light")
    assert colour("panel") == QColor("white")
