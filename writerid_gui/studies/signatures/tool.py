"""The bench's entry in the window."""

from writerid_gui.engine.samples import Sample
from writerid_gui.errors import NoHandwritingError
from writerid_gui.gui.case.desk.desk import Desk
from writerid_gui.gui.case.desk.views import ItemOffer, Progress, View
from writerid_gui.scans.page import Page
from writerid_gui.studies.signatures.lifting import find_signatures
from writerid_gui.studies.signatures.panel import SignaturePanel
from writerid_gui.studies.signatures.study import GENUINE, current_signature_runs, signature_items

MOST_LETTERS, MOST_WORDS, MOST_LINES = 40, 4, 2


def is_only_a_signature(page: Page, sample: Sample | None) -> bool:
    """Whether the page's writing is no more than a name, or is a flourish that reads as none."""
    if sample:
        writing = sample.handwriting
        is_brief = writing.preparation.letters <= MOST_LETTERS
        return is_brief and len(writing.words) <= MOST_WORDS and len(writing.lines) <= MOST_LINES
    try:
        return len(find_signatures(page)) == 1
    except NoHandwritingError:
        return False


def _progress(desk: Desk) -> Progress | None:
    case = desk.model.case
    wanted = len(signature_items(case)) * sum(bool(one.exemplars) for one in case.suspects)
    if not wanted or case.blind_copy_of:
        return None
    weighed = len(current_signature_runs(case))
    return (
        Progress("All weighed", True)
        if weighed == wanted
        else Progress(f"{weighed} of {wanted} weighed")
    )


TOOLS = (
    View(
        "signatures",
        "examine",
        "Signatures",
        SignaturePanel,
        tip="Whether a signature is genuine, simulated or copied",
        progress=_progress,
        topic=GENUINE.name,
        offer=ItemOffer(
            is_only_a_signature,
            "Is this a signature?",
            "A signature is weighed against known signatures, and not as running handwriting.",
            "Examine as a signature",
        ),
    ),
)
