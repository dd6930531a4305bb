"""A questioned signature weighed against a suspect's, as a study in a case."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from writerid_gui.casework.case import Case
from writerid_gui.casework.may_leave import Fields
from writerid_gui.casework.pages import CasePage, Item, Suspect
from writerid_gui.casework.study import Bench, Study, Summary
from writerid_gui.casework.topics import Topic
from writerid_gui.notes import Note
from writerid_gui.studies.signatures import wording
from writerid_gui.studies.signatures.result import SIGNATURES_VERSION, SignatureResult

GENUINE = Topic(
    name="signature",
    title="Signature",
    scale="""\
Genuine = {item} is a genuine signature of {writer}
Probably genuine = {item} is probably a genuine signature of {writer}
Indications genuine = there are indications, far from conclusive, that {item} is a genuine \
signature of {writer}
No conclusion = it cannot be said whether {item} is a genuine signature of {writer}
Indications not natural = there are indications, far from conclusive, that {item} is not a \
natural signature of {writer}
Probably not natural = {item} is probably not a natural signature of {writer}, but a simulation \
or a disguise
Not natural = {item} is not a natural signature of {writer}, but a simulation or a disguise
Probably simulated = {item} is probably a freehand simulation of the signature of {writer}
Simulated = {item} is a freehand simulation of the signature of {writer}
Probably traced = {item} was probably traced from a signature of {writer}
Traced = {item} was traced from a signature of {writer}
Probably transferred = {item} is probably a reproduction of a signature of {writer}, transferred \
from elsewhere
Transferred = {item} is a reproduction of a signature of {writer}, transferred from elsewhere
Probably disguised = {item} was probably signed by {writer} in a disguised manner
Disguised = {item} was signed by {writer} in a disguised manner""",
    question="Did {writer} sign {item}?",
    replaces_writer=True,
)
SAME_RATIO, SAME_SHARE = 0.02, 0.05
"""In log10, and of the line: what another processor may make of the same pages."""


@dataclass(frozen=True)
class SignatureRun(Study):
    kind = "signatures"
    topic = GENUINE.name
    remedy = "Weigh the signature again."

    item_id: str
    source: CasePage
    date: str
    suspect: Suspect
    others: dict[str, CasePage]
    """The case's other questioned signatures, on which it was overlaid."""
    result: SignatureResult
    method_version: str = SIGNATURES_VERSION

    def questioned_pages(self) -> tuple[CasePage, ...]:
        return (self.source,)

    def known_pages(self) -> tuple[CasePage, ...]:
        return self.suspect.samples

    def kept_pages(self, case: Case) -> tuple[CasePage, ...]:
        return *super().kept_pages(case), *self.others.values()

    def question(self) -> tuple[str, str]:
        return self.item_id, self.suspect.id

    def is_withdrawn(self) -> bool:
        return self.method_version != SIGNATURES_VERSION

    def is_current(self, case: Case) -> bool:
        items = [one for one in signature_items(case) if one.id == self.item_id]
        dated = [_dated(one) for one in case.suspects if one.id == self.suspect.id]
        return (
            [(one.source, one.date) for one in items] == [(self.source, self.date)]
            and dated == [_dated(self.suspect)]
            and other_signatures(case, self.item_id) == self.others
        )

    def summary(self, case: Case) -> Summary:
        return Summary(f"Signature, against {self.suspect.id}", self.result.headline)

    def reviewed(self) -> object:
        return self.question(), self.result

    def differences(self, bench: Bench) -> list[str]:
        from writerid_gui.studies.signatures.examining import Lifter, weigh_item  # slow to import

        then = self.result
        item = Item(self.item_id, self.source, date=self.date)
        lifter = Lifter(bench.page)
        now = weigh_item(lifter, item, self.suspect, self.others, then.verbal_scale).result
        if then.log10_lr is None or now.log10_lr is None:
            same_ratio = _agree((then.strength, then.finding), (now.strength, now.finding))
        else:
            worded = (
                wording.support(then.log10_lr, then.verbal_scale),
                wording.finding(then.log10_lr, now.log10_lr_bounds),
            )
            close = abs(then.log10_lr - now.log10_lr) <= SAME_RATIO
            same_ratio = close and _agree((then.strength, then.finding), worded)
        checks = {
            f"the finding is recorded as “{then.headline}” and is “{now.headline}”": same_ratio,
            "what it coincides with differs": then.coincides_with == now.coincides_with,
            "the share outside the range differs": math.isclose(
                then.out_of_range or 0, now.out_of_range or 0, abs_tol=SAME_SHARE
            ),
            "the warnings differ": _agree(then.warnings, now.warnings),
            "the working differs": _are_close(then.working, now.working, SAME_RATIO),
            "the measurements differ": len(then.known) == len(now.known)
            and all(
                _are_close(one.measurements, other.measurements, 1)
                for one, other in zip(then.measured, now.measured, strict=True)
            ),
        }
        return [clause for clause, holds in checks.items() if not holds]


def signature_items(case: Case) -> list[Item]:
    """The items of which it is asked whether they are genuine."""
    return [item for item in case.items if GENUINE.name in item.topics]


def other_signatures(case: Case, item_id: str) -> dict[str, CasePage]:
    """The other questioned signatures, but for any that may be this very ink under another id."""
    own = case.item(item_id).source

    def is_boxed(page: CasePage) -> bool:
        return any(region.include for region in page.adjustments.regions)

    return {
        item.id: item.source
        for item in signature_items(case)
        if item.source != own
        and (not item.source.is_page(own) or (is_boxed(own) and is_boxed(item.source)))
    }


def current_signature_runs(case: Case) -> list[SignatureRun]:
    """The standing results, in the order of the items and then of the suspects."""
    order = [*(one.id for one in case.items), *(one.id for one in case.suspects)]
    return sorted(case.standing(SignatureRun), key=lambda run: [*map(order.index, run.question())])


def current_signature_run(case: Case, item_id: str, suspect_id: str) -> SignatureRun | None:
    """The standing result for that item and suspect, if there is one."""
    runs = case.standing(SignatureRun)
    return next((run for run in runs if run.question() == (item_id, suspect_id)), None)


def _dated(suspect: Suspect) -> list[tuple[str, CasePage, str]]:
    return [(one.id, one.page, one.date) for one in suspect.exemplars]


def _agree(then: Sequence[Note], now: Sequence[Note]) -> bool:
    return len(then) == len(now) and all(map(Note.agrees_with, then, now))


def _are_close(
    then: Mapping[str, float | None], now: Mapping[str, float | None], within: float
) -> bool:
    return then.keys() == now.keys() and all(
        abs((then[name] or 0) - (now[name] or 0)) <= within for name in then
    )


STUDIES = (SignatureRun,)
TOPICS = (GENUINE,)
MAY_LEAVE = {
    "SignatureRun": Fields("item_id source suspect others result method_version", "date"),
    "SignatureResult": Fields(
        "questioned known score log10_lr log10_lr_bounds working out_of_range coincides_with "
        "strength finding warnings verbal_scale"
    ),
    "MeasuredSignature": Fields("name box measurements used"),
}
