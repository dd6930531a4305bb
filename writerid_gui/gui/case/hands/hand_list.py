"""An item's hands, each with what sets it apart and with its own candidates."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFrame, QRadioButton

from writerid_gui.casework import hands
from writerid_gui.casework.case import Case
from writerid_gui.gui.widgets.layout import column, frame, row
from writerid_gui.gui.widgets.text import Label, swatch
from writerid_gui.report.colours import hand_colour
from writerid_gui.report.wording import number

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

    def show_hands(self, case: Case, item_id: str, editable: bool, out_of_date: bool) -> None:
        found = hands.hands_in(hands.words_of(case, item_id))
        entries = {n: (f"Hand {n + 1}", _about(case, item_id, n, out_of_date)) for n in found}
        if found and editable:
            entries[max(found) + 1] = "Another hand", ""
        self.hand = self.hand if self.hand in entries else 0
        if (entries, self.hand, editable) == self._shown:
            return
        self._shown, lines = (entries, self.hand, editable), column(gap=4)
        for hand, (name, about) in entries.items():
            choice = QRadioButton(name)
            choice.setChecked(hand == self.hand)
            choice.setEnabled(editable)
            choice.clicked.connect(partial(self._choose, hand))
            key = [swatch(hand_colour(hand))] if hand in found else []
            lines.addLayout(row(choice, *key, None))
            if about:
                lines.addLayout(row(Label(about, "muted", wrap=True), margins=(22, 0)))
                lines.addSpacing(6)
        earlier, self._body = self._body, frame(lines)
        self._column.replaceWidget(earlier, self._body)
        earlier.hide()
        earlier.deleteLater()

    def _choose(self, hand: int, *_: object) -> None:
        self.hand = hand
        self.chosen.emit()


def _about(case: Case, item_id: str, hand: int, out_of_date: bool) -> str:
    words = hands.words_of(case, item_id)
    about = hands.describe_hand(words, hands.current_hands(case, item_id), hand)
    if not (found := hands.search_of(words, hand, hands.searched_hands(case, item_id))):
        return about
    if out_of_date:
        return f"{about}\nIts search is out of date. Search again, under Pages."
    first = (
        f"{c.rank}. {c.writer}, score {number(c.score)}"
        for c in found.candidates[:_CANDIDATES_SHOWN]
    )
    # Why nobody might stand out is the same for every hand, and too long to repeat.
    finding = found.finding if found.stands_out else "Nobody stands out. The nearest are:"
    return "\n".join((about, finding, *first))
