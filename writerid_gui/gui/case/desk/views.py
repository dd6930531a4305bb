"""What a view of the case is: its step, its panel, and when it is closed. `registry` lists them."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, auto
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from writerid_gui.engine.samples import Sample
    from writerid_gui.gui.case.desk.desk import Desk
    from writerid_gui.gui.case.panel import Panel
    from writerid_gui.scans import Page


class Place(Enum):
    WHOLE = auto()
    """The panel fills its step. It is built from the desk."""
    BELOW = auto()
    BESIDE = auto()
    """Below or beside the viewer's pages. It is a `Tool`, built from the desk and the pages."""


@dataclass(frozen=True)
class Progress:
    """A few words on what is done or, if it is not, on what is missing."""

    text: str
    done: bool = False
    amiss: bool = False
    """Something is wrong, and not merely unfinished."""


@dataclass(frozen=True)
class ItemOffer:
    """How a view offers itself for an item that may not be running handwriting."""

    suits: Callable[["Page", "Sample | None"], bool]
    """Asked in a worker. There is no sample where no handwriting was found."""
    question: str
    why: str
    verb: str


@dataclass(frozen=True)
class View:
    name: str
    step: str
    title: str
    build: Callable[..., "Panel"]
    tip: str = ""
    hint: str = ""
    """How to work it, for the status line."""
    progress: Callable[["Desk"], Progress | None] | None = None
    place: Place = Place.WHOLE
    width: int = 340
    """Of a panel beside the pages."""
    height: int = 165
    """Of a panel under them."""
    one_page: bool = False
    """Whether the viewer leaves out the page that is set beside the item."""
    states_finding: bool = False
    """Whether the software's finding is shown above the pages."""
    in_line_up: bool = False
    """Whether it is open before the examiner has recorded a view of a line-up."""
    topic: str = ""
    """What is asked of an item that is added to this view, or that takes up its `offer`."""
    offer: ItemOffer | None = None
    in_blind_copy: bool = True
    """Whether a blind reviewer, who gets no findings, may open it."""
