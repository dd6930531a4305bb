"""An item's hands, each with what sets it apart and with its own candidates."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFrame, QRadioButton

from writerid_gui.casework import hands
from writerid_gui.casework.case import Case
from writerid_gui.gui.widgets.layout import column, frame, row
from writerid_gui.gui.widgets.text import Label, swatch
from writerid_gui.report.colours import hand_colour

_CANDIDATES_SHOWN = 3


class HandList(QFrame):
    chosen = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.hand = 0
        """The one that corrected words go to."""
        self._shown: object = None
        self._body, self._column = QFrame(), column()
        self._column.addWidget(self._body)
        self.setLayout(self._column)

    def show_hands(self, case: Case, item_id: str, editable: bool) -> None:
        found = hands.hands_in(hands.words_of(case, item_id))
        entries = {n: (f"Hand {n + 1}", _about(case, item_id, n)) for n in found}
        if found and editable:
            entries[max(found) + 1] = "Another hand", ""
        self.hand = self.hand if self.hand in entries else 0
        if (entries, self.hand, editable) == self._shown:
            return
        self._shown, lines = (entries, self.hand, editable), column(gap=4)
        for number, (name, about) in entries.items():
            choice = QRadioButton(name)
            choice.setChecked(number == self.hand)
            choice.setEnabled(editable)
            choice.clicked.connect(partial(self._choose, number))
            lines.addLayout(row(choice, swatch(hand_colour(number)), None))
            if about:
                lines.addLayout(row(Label(about, "muted", wrap=True), margins=(22, 0)))
                lines.addSpacing(6)
        earlier, self._body = self._body, frame(lines)
        self._column.replaceWidget(earlier, self._body)
        earlier.hide()
        earlier.deleteLater()

    def _choose(self, number: int, *_: object) -> None:
        self.hand = number
        self.chosen.emit()


def _about(case: Case, item_id: str, hand: int) -> str:
    words = hands.words_of(case, item_id)
    about = hands.describe_hand(words, hands.current_hands(case, item_id), hand)
    searched = hands.searched_hands(case, item_id)
    if (place := hands.searched_as(words, hand, searched)) is None:
        return about
    found = searched[place]
    first = (
        f"{c.rank}. {c.writer}, score {c.score:.1f}" for c in found.candidates[:_CANDIDATES_SHOWN]
    )
    return "\n".join((about, hands.search_finding(place, hand, searched), *first))
