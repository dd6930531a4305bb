"""The jobs that the start screen offers by name."""

from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True)
class JobCard:
    title: str
    about: str
    mode: str
    """The view in which its first pages are shown."""
    invitation: str = ""
    """What the empty case asks for."""
    then: str = ""
    """What follows that."""
    needs: Literal["", "collection", "case"] = ""


SEARCH = JobCard(
    "Search a collection",
    "Which of many known writers might have written it?",
    "compare",
    needs="collection",
)
JOBS = (
    SEARCH,
    JobCard("Compare suspects", "Did one of these few people write it?", "items"),
    JobCard(
        "Link a series",
        "Which of these questioned pages are by one writer?",
        "series",
        "Drop all the questioned pages here",
        "Neither suspects nor a collection are needed.",
    ),
    JobCard(
        "Find the hands",
        "Did more than one person write on this page?",
        "hands",
        then="Each word will be coloured by its hand.",
    ),
    JobCard(
        "Examine a signature",
        "Is it genuine, simulated, traced or pasted?",
        "signatures",
        "Drop the document with the disputed signature here",
        "Then add the known ones: contracts, cheques or a sheet of specimens.",
    ),
    JobCard(
        "Examine entries",
        "Was an entry on a form or a cheque added or altered?",
        "entries",
        "Drop the form, cheque or ledger here",
        "A colour scan shows the most.",
    ),
    JobCard("Make a chart", "Set the same words and letters side by side.", "chart"),
    JobCard(
        "Review and report",
        "Open a case, to review it or to issue its report.",
        "report",
        needs="case",
    ),
)
