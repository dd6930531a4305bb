"""A spreadsheet's row, whichever kind of file it came from."""

from dataclasses import dataclass, field


@dataclass(frozen=True)
class SheetRow:
    line: int
    cells: list[str]
    """The text of each, as the spreadsheet shows it."""
    faults: dict[int, str] = field(default_factory=dict)
    """By place, what a cell holds instead of a value, such as "the error #N/A"."""
    is_hidden: bool = False

    def cell(self, place: int) -> str:
        """The text at this place. Rows may end early."""
        return self.cells[place] if place < len(self.cells) else ""
