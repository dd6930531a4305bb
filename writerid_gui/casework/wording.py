"""A case's parts in words, the same in its history, the window and the report."""

from writerid_gui.casework.pages import CasePage, Exemplar
from writerid_gui.ink.preparation import Adjustments
from writerid_gui.phrases import counted


def cited(page: CasePage) -> str:
    """The page's file, number and hash."""
    return f"{page.file_name}, page {page.page}, SHA-256 {page.sha256}"


def overrides(adjustments: Adjustments) -> str:
    """What the examiner changed about how a page is read; empty if nothing."""
    included = sum(region.include for region in adjustments.regions)
    counts = {"included": included, "excluded": len(adjustments.regions) - included}
    parts = [f"{counted(n, 'region')} {kind}" for kind, n in counts.items() if n]
    if adjustments.rotation is not None:
        parts.append(f"rotation set to {adjustments.rotation:z.1f}°".replace("-", "−"))
    if adjustments.dpi is not None:
        parts.append(f"scale set to {adjustments.dpi:.0f} dpi")
    return ", ".join([*parts, *adjustments.of_the_ink()])


def reading(page: CasePage) -> str:
    """How the page is read: its overrides, script and style."""
    parts = overrides(page.adjustments) or "as scanned", page.traits.script, page.traits.style
    return ", ".join(filter(None, parts))


def particulars(exemplar: Exemplar) -> str:
    """An exemplar's exhibit, acquisition and date, as far as they are known."""
    exhibit = exemplar.exhibit and f"exhibit {exemplar.exhibit}"
    written = exemplar.date and f"written {exemplar.date}"
    return ", ".join(filter(None, (exhibit, exemplar.acquisition, written)))
