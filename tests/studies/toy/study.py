"""A toy kind of examination: whether an item's paper is the shade of a suspect's."""

from dataclasses import dataclass

from writerid_gui.casework.may_leave import Fields
from writerid_gui.casework.pages import CasePage
from writerid_gui.casework.study import Study, Summary
from writerid_gui.casework.topics import Topic
from writerid_gui.evidence.findings import Basis

VERSION = "shade/1"


def gap_between(read, page, known):
    return round(float(read(page).pixels.mean() - read(known[0]).pixels.mean()), 2)


@dataclass(frozen=True)
class ShadeRun(Study):
    kind = "shades"
    topic = "paper"

    source: CasePage
    known: tuple[CasePage, ...]
    gap: float
    version: str = VERSION
    remark: str = ""
    basis: Basis | None = None
    stationer: int | None = None
    """An enrolled writer whom it names."""

    def questioned_pages(self):
        return (self.source,)

    def known_pages(self):
        return self.known

    def weighed_against(self):
        return self.basis

    def listed_writers(self):
        return {self.stationer} - {None}

    def is_withdrawn(self):
        return self.version != VERSION

    def summary(self, case):
        return Summary("Shade of the paper", f"{self.gap} levels apart")

    def reviewed(self):
        return self.source, self.gap

    def differences(self, bench):
        gap = gap_between(bench.page, self.source, self.known)
        return [] if gap == self.gap else [f"the gap is recorded as {self.gap} and is {gap}"]


STUDIES = (ShadeRun,)
TOPICS = (
    Topic(
        "paper",
        "Paper",
        "Same pad = {item} is from the pad of {writer}\nAnother pad",
        "Is {item} from the pad of {writer}?",
    ),
    Topic(
        "age", "Age", "Yellowed = {item} has yellowed\nFresh", "Is {item} old?", of_suspect=False
    ),
)
MAY_LEAVE = {"ShadeRun": Fields("source known gap version basis stationer", never="remark")}
