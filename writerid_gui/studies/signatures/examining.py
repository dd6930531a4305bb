"""The signatures of a case: lifted once, laid out against a suspect's, and weighed."""

from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass
from itertools import combinations
from typing import Protocol

from writerid_gui.casework.case import Case
from writerid_gui.casework.examine_first import check_not_held
from writerid_gui.casework.items import ask
from writerid_gui.casework.pages import CasePage, Item, Suspect
from writerid_gui.errors import NoHandwritingError
from writerid_gui.evidence.verbal_scale import USUAL_SCALE
from writerid_gui.jobs import Job, in_parallel
from writerid_gui.matching.copies import closeness
from writerid_gui.scans.page import Page
from writerid_gui.studies.signatures.copies import is_copied
from writerid_gui.studies.signatures.known import KnownSignatures, known_signatures
from writerid_gui.studies.signatures.lifting import NO_SIGNATURE, find_signatures
from writerid_gui.studies.signatures.signature import LiftedSignature
from writerid_gui.studies.signatures.study import (
    GENUINE,
    SignatureRun,
    other_signatures,
    signature_items,
)
from writerid_gui.studies.signatures.weighing import QuestionedSignature, weigh_signature


class _Reader(Protocol):
    def page(self, page: CasePage) -> Page: ...


class Lifter:
    """Finds each page's signatures, and checks each suspect's, once."""

    def __init__(self, read: Callable[[CasePage], Page]) -> None:
        self.read = read
        self._found: dict[CasePage, list[LiftedSignature]] = {}
        self._known: dict[Hashable, KnownSignatures] = {}

    def found(self, page: CasePage) -> list[LiftedSignature]:
        """Empty for a page with none."""
        if page not in self._found:
            try:
                self._found[page] = find_signatures(self.read(page), page.adjustments)
            except NoHandwritingError:
                self._found[page] = []
        return self._found[page]

    def known(self, suspect: Suspect | None) -> KnownSignatures:
        exemplars = suspect.exemplars if suspect else ()
        if exemplars not in self._known:
            found = in_parallel(self.found, [one.page for one in exemplars])
            dates = {one.id: one.date for one in exemplars}
            self._known[exemplars] = known_signatures(dict(zip(dates, found, strict=True)), dates)
        return self._known[exemplars]

    def questioned(self, page: CasePage, suspect: Suspect | None) -> QuestionedSignature:
        """Raises NoHandwritingError for a page with none."""
        if not (found := self.found(page)):
            raise NoHandwritingError(NO_SIGNATURE)
        return QuestionedSignature.among(found, self.known(suspect))

    def each_questioned(
        self, pages: Mapping[str, CasePage], suspect: Suspect | None
    ) -> dict[str, LiftedSignature]:
        return {
            name: self.questioned(page, suspect).signature
            for name, page in pages.items()
            if self.found(page)
        }


@dataclass(frozen=True, eq=False)
class OverlaidPair:
    names: tuple[str, str]
    signatures: tuple[LiftedSignature, LiftedSignature]
    closeness: float
    is_copy: bool


def weigh_item(
    lifter: Lifter, item: Item, suspect: Suspect, others: dict[str, CasePage], verbal_scale: str
) -> SignatureRun:
    """The item's signature weighed against the suspect's, and overlaid on the `others`."""
    result = weigh_signature(
        lifter.questioned(item.source, suspect),
        lifter.known(suspect),
        name=item.id,
        date=item.date,
        others=lifter.each_questioned(others, suspect),
        verbal_scale=verbal_scale,
    )
    return SignatureRun(item.id, item.source, item.date, suspect, others, result)


def examine_signatures(
    reader: _Reader,
    case: Case,
    item_ids: list[str],
    suspect_id: str,
    *,
    verbal_scale: str = USUAL_SCALE,
) -> Case:
    """The case with those items taken for signatures, and each weighed against the suspect's."""
    case, lifter = ask(case, item_ids, GENUINE.name), Lifter(reader.page)
    for item in map(case.item, item_ids):
        check_not_held(case, item.id, suspect_id)
        others = other_signatures(case, item.id)
        run = weigh_item(lifter, item, case.suspect(suspect_id), others, verbal_scale)
        case = case.with_studies(run)
    return case


def overlaid_pairs(
    lifter: Lifter, case: Case, suspect: Suspect | None, job: Job
) -> list[OverlaidPair]:
    """Every pair of the case's signatures, questioned and known, the closest first."""
    items = {item.id: item.source for item in signature_items(case)}
    signatures = lifter.each_questioned(items, suspect)
    for one in case.suspects:
        signatures |= lifter.known(one).signatures
    apart = {name: other_signatures(case, name) for name in items}
    names = [(a, b) for a, b in combinations(signatures, 2) if b not in items or b in apart[a]]

    def overlaid(done: int) -> OverlaidPair:
        job.step("Overlaying every pair", done, len(names))
        one, other = (signatures[name] for name in names[done])
        close = closeness(one.sketch, other.sketch)
        return OverlaidPair(names[done], (one, other), close, close >= 1 and is_copied(one, other))

    pairs = in_parallel(overlaid, range(len(names)))
    return sorted(pairs, key=lambda pair: (not pair.is_copy, -pair.closeness))
