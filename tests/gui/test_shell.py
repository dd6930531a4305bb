"""Jobs, commands, themes, and the parts that keep long lists and large pages quick."""

import threading
from collections import Counter
from dataclasses import replace

import numpy as np
from PySide6.QtGui import QAction, QColor, QKeySequence
from PySide6.QtWidgets import QPushButton

from tests.gui.driver import spin, wait_until
from writerid_gui.casework.history import IssuedReport
from writerid_gui.errors import WriterIdError
from writerid_gui.gui.case.registry import VIEWS
from writerid_gui.gui.shell.action_table import MENUS
from writerid_gui.gui.widgets.page_canvas import PageCanvas
from writerid_gui.gui.widgets.paged import Listing, PagedModel
from writerid_gui.gui.widgets.pyramid import Pyramid, heat_overlay
from writerid_gui.gui.widgets.sheet import Sheet
from writerid_gui.gui.widgets.tables import TableView
from writerid_gui.gui.widgets.theme import AGAINST, FOR, colour

COMMANDS = [command.name for menu in MENUS.values() for command in menu if command]
VIEW_NAMES = [view.name for view in VIEWS]
# Qt's Ctrl is the Command key there, and Meta is Control.
TAKEN_BY_MACOS = (
    *("Ctrl+H", "Ctrl+Alt+H", "Ctrl+M", "Ctrl+Alt+M", "Ctrl+Alt+W", "Ctrl+Alt+D", "Ctrl+,"),
    *("Ctrl+Space", "Ctrl+Alt+Space", "Ctrl+Meta+Space", "Meta+Space", "Ctrl+Tab", "Ctrl+`"),
    *("Ctrl+Alt+Esc", "Ctrl+Meta+F", "Ctrl+Meta+Q", "Ctrl+Shift+Q", "Ctrl+?", "Ctrl+Shift+/"),
    *("Ctrl+Shift+3", "Ctrl+Shift+4", "Ctrl+Shift+5", "Ctrl+Shift+6"),
    *("Ctrl+F1", "Ctrl+F2", "Ctrl+F3", "Ctrl+F5", "Ctrl+Alt+F5", "F11", "F12"),
    *("Meta+Up", "Meta+Down", "Meta+Left", "Meta+Right"),
)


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
    for name in (*VIEW_NAMES, "collection_screen"):
        working.menu(name)
    commands, names = working.window.commands, (*COMMANDS, *VIEW_NAMES)
    assert set(commands._tests) == set(names)
    shortcuts = Counter(keys.toString() for name in names for keys in commands[name].shortcuts())
    assert max(shortcuts.values()) == 1


def test_no_shortcut_is_one_that_macos_keeps_for_itself(fresh):
    ours = [keys for action in fresh.window.findChildren(QAction) for keys in action.shortcuts()]
    assert QKeySequence("Ctrl+3") in ours and QKeySequence("4") in ours
    assert [keys for keys in TAKEN_BY_MACOS if QKeySequence(keys) in ours] == []


def test_every_screen_fits_a_small_display(working):
    working.click("Make a suspect")
    for name in (*VIEW_NAMES, "collection_screen", "validation_screen", "journal_screen"):
        working.menu(name)
        least = working.window.minimumSizeHint()
        assert least.width() <= 1366 and least.height() <= 680, name


def test_no_button_of_the_report_step_needs_scrolling_on_a_small_display(working, monkeypatch):
    # A case that was saved with a report could not be saved again without it.
    monkeypatch.setattr("writerid_gui.gui.case.model._save", lambda *_: None)
    issued = IssuedReport(0, "", "", "Examiner B")
    working.model.case = replace(working.model.case, reports=(issued,))
    for name in ("report", "statement", "review"):
        buttons = [one for one in working.tab(name).findChildren(QPushButton) if one.isVisible()]
        hidden = [b.text() for b in buttons if b.visibleRegion().boundingRect() != b.rect()]
        assert buttons and not hidden, name
    working.model.case = replace(working.model.case, reports=())


def test_the_status_line_shows_all_of_a_long_message(fresh):
    message = fresh.window.status.message
    for words in (1, 3):
        fresh.window.status.say(
            " ".join(["Drag around what to leave out, and then some more."] * 3 * words)
        )
        spin(20)
        assert message.width() > 1300 and message.height() >= message.heightForWidth(
            message.width()
        )


def test_a_change_of_theme_reaches_what_is_out_of_sight(opened):
    bar = opened.bench.bar
    opened.menu("light")
    opened.menu("start")
    opened.menu("dark")
    wait_until(lambda: bar.grab().toImage().pixelColor(bar.width() - 1, 0) == colour("panel"), 10)
    assert colour("panel").lightness() < 60


def test_the_theme_is_remembered(fresh, launch):
    fresh.menu("dark")
    fresh.close()
    again = launch()
    assert again.window.commands["dark"].isChecked() and colour("panel").lightness() < 60
    again.menu("light")
    assert colour("panel") == QColor("white")
