"""Chooses a pane's page while a wide tool takes the room of the list."""

from collections.abc import Callable

from writerid_gui.gui.widgets.fields import Choice


class PageMenu(Choice):
    def __init__(self, name: str) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setProperty("role", "small")
        self._then: list[Callable[[], object]] = []
        self.activated.connect(lambda place: self._then[place]())

    def list_pages(self, entries: list[tuple[str, bool, Callable[[], object]]]) -> None:
        """Each has its words, whether it is the one on show, and what choosing it does."""
        self._then = [then for _, _, then in entries]
        self.offer([words for words, _, _ in entries])
        self.setCurrentIndex(next((at for at, entry in enumerate(entries) if entry[1]), -1))
