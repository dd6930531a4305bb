"""Which came first on each question: the examiner's conclusion, or a result of the software."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from datetime import datetime
from typing import TYPE_CHECKING, Literal

from writerid_gui import provenance
from writerid_gui.casework.opinions import Opinion, Question

if TYPE_CHECKING:
    from writerid_gui.casework.case import Case

First = Literal["examiner", "software", "unknown"]


@dataclass(frozen=True)
class Precedence:
    """Written once, at the moment when the question first has both."""

    item_id: str
    subject_id: str
    topic: str
    first: First
    view: str = ""
    """The examiner's conclusion as it stood when the result came, if that came second."""
    time: datetime = field(default_factory=provenance.now)

    @property
    def question(self) -> Question:
        return Opinion(self.item_id, self.subject_id, topic=self.topic).question


def newly_settled(before: "Case", after: "Case") -> Iterator[Precedence]:
    """One for each question that has both in `after`, and no precedence yet."""
    settled = {one.question for one in after.precedence}
    concluded = {one.question for one in before.opinions if one.conclusion}
    was_studied, is_studied = _studied_in(before), _studied_in(after)
    for opinion in after.opinions:
        if opinion.conclusion and opinion.question not in settled and is_studied(opinion):
            ids = opinion.item_id, opinion.subject_id, opinion.topic
            if opinion.question not in concluded:
                yield Precedence(*ids, "software")
            elif was_studied(opinion):  # as in a case from before this was recorded
                yield Precedence(*ids, "unknown")
            else:
                yield Precedence(*ids, "examiner", opinion.conclusion)


def first_on(case: "Case", opinion: Opinion) -> First | None:
    """Which came first on the opinion's question; None if no result bears on it."""
    recorded = (one.first for one in case.precedence if one.question == opinion.question)
    return next(recorded, None) or ("unknown" if _studied_in(case)(opinion) else None)


def _studied_in(case: "Case") -> Callable[[Opinion], bool]:
    """A test of whether any result, current or not, bears on an opinion's question."""
    by_page = defaultdict(list)
    for study in case.every_study():
        for page in study.questioned_pages():
            by_page[page.sha256, page.page].append(study)
    of_item = {item.id: by_page[item.source.sha256, item.source.page] for item in case.items}
    return lambda opinion: any(s.bears_on(case, opinion) for s in of_item.get(opinion.item_id, ()))
