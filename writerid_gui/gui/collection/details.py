"""Fields for what is known about a page."""

from collections.abc import Sequence

from PySide6.QtWidgets import QLineEdit, QWidget

from writerid_gui.gui.widgets.fields import SCRIPTS, Choice
from writerid_gui.store.known import ACQUISITIONS, STYLES, PageDetails

_VARIOUS = "(various)"


def values(details: PageDetails) -> dict[str, str]:
    return {
        "document": details.document,
        "date": details.date,
        "script": details.traits.script,
        "style": details.traits.style,
        "acquisition": details.acquisition,
    }


class DetailFields:
    """For one page or several: a field that is left alone changes none of them."""

    def __init__(self, pages: Sequence[PageDetails]) -> None:
        self._inputs: dict[str, QLineEdit | Choice] = {
            "document": QLineEdit(),
            "date": QLineEdit(),
            "script": Choice(["", *SCRIPTS], editable=True),
            "style": Choice(["", *STYLES]),
            "acquisition": Choice(["", *ACQUISITIONS]),
        }
        recorded = [values(page) for page in set(pages)]
        self._before: dict[str, str] = {}
        for name, field in self._inputs.items():
            texts = {page[name] for page in recorded}
            text = self._before[name] = texts.pop() if len(texts) == 1 else _VARIOUS
            if isinstance(field, QLineEdit):
                field.setText(text)
            else:
                if text == _VARIOUS:
                    field.addItem(text)
                field.setCurrentText(text)

    @property
    def labelled(self) -> dict[str, QWidget]:
        labels = "Source document", "Date written", "Script", "Style", "Requested or collected"
        return dict(zip(labels, self._inputs.values(), strict=True))

    @property
    def changes(self) -> dict[str, str]:
        now = {
            name: field.text() if isinstance(field, QLineEdit) else field.currentText()
            for name, field in self._inputs.items()
        }
        return {name: text for name, text in now.items() if text != self._before[name]}
