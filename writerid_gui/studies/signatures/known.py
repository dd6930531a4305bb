"""Gather one person's known signatures, and check them for duplicates, strays and drift."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date

import numpy as np

from writerid_gui.casework.dates import Period, period_of
from writerid_gui.errors import WriterIdError
from writerid_gui.notes import Note, applying
from writerid_gui.studies.signatures import wording
from writerid_gui.studies.signatures.copies import duplicates, unlikeness
from writerid_gui.studies.signatures.pattern import MasterPattern
from writerid_gui.studies.signatures.ratio import FEWEST_KNOWN, shipped_calibration
from writerid_gui.studies.signatures.signature import LiftedSignature

ENOUGH, MOST_KNOWN, MOST_CANDIDATES = 6, 60, 150
AS_ALIKE = 1.45
"""Further pen work on a page is the same signature within this many times the usual cost."""
WIDEST_VARIATION = -1.3
"""No signer's own that were validated vary more."""
FEWEST_DATED, SHUFFLES, BY_CHANCE = 5, 2000, 0.02
OTHER_YEARS = 3


@dataclass(frozen=True, eq=False)
class KnownSignatures:
    signatures: dict[str, LiftedSignature]
    """By name, in order of date. Several on one page take its name and a number."""
    pages: dict[str, str]
    """The name of each one's page."""
    dates: dict[str, str]
    left_out: dict[str, Note]
    pattern: MasterPattern | None
    """Of those that are used, in their order; None for fewer than two."""
    warnings: tuple[Note, ...]

    @property
    def used(self) -> list[str]:
        return [name for name in self.signatures if name not in self.left_out]

    @property
    def order(self) -> str:
        """In words."""
        return "in order of date" if _periods(self.dates, self.used) else "undated"

    @property
    def can_show_drift(self) -> bool:
        return len(_periods(self.dates, self.used)) >= FEWEST_DATED

    def far_in_time(self, typed: str) -> list[Note]:
        """A warning if none of them is from about that date."""
        period, known = period_of(typed), _periods(self.dates, self.used)
        if not period or len(known) < len(self.used):
            return []
        years = min((period.days_from(one) for one in known.values()), default=0) / 365.25
        return [wording.OTHER_TIME(years=round(years))] if years > OTHER_YEARS else []


def known_signatures(
    found: Mapping[str, Sequence[LiftedSignature]], dates: Mapping[str, str] | None = None
) -> KnownSignatures:
    """One person's signatures, from what `find_signatures` gave for each page by its name.

    `dates` are the pages', as people type them.
    """
    if sum(map(len, found.values())) > MOST_CANDIDATES:
        raise WriterIdError(
            f"The known pages bear more than {MOST_CANDIDATES} pieces of pen work. Box the "
            "signatures, or give fewer pages."
        )
    chosen, dates = _recurring(found), dates or {}
    periods = _periods(dates, list(found))
    signatures, pages = {}, {}
    for page in sorted(chosen, key=lambda one: periods[one].first if one in periods else date.max):
        for number, one in enumerate(chosen[page], 1):
            name = f"{page} ({number})" if len(chosen[page]) > 1 else page
            signatures[name], pages[name] = one, page
    if len(signatures) > MOST_KNOWN:
        raise WriterIdError(f"Give at most {MOST_KNOWN} known signatures, not {len(signatures)}.")
    dated = {name: dates.get(page, "") for name, page in pages.items()}
    left_out = {
        name: wording.DUPLICATE(name=name, other=other)
        for name, other in duplicates(signatures).items()
    }
    used = [name for name in signatures if name not in left_out]
    pattern = None
    if len(used) > 1:
        pattern, strays = pattern_without_strays([signatures[name] for name in used])
        left_out |= {used[place]: wording.STRAY(name=used[place]) for place in strays}
        used = [name for name in used if name not in left_out]
    crowded = tuple(page for page in chosen if len(chosen[page]) < len(found[page]))
    conditions = {
        wording.FEW(known=len(used)): FEWEST_KNOWN <= len(used) < ENOUGH,
        wording.DRIFT(): pattern and _drifts(pattern, used, _periods(dated, used)),
        wording.CHOSEN_KNOWN(names=crowded): crowded,
    }
    empty = (wording.NONE_ON(name=page) for page, some in found.items() if not some)
    warnings = (*empty, *left_out.values(), *_doubted(pattern, used), *applying(conditions))
    return KnownSignatures(signatures, pages, dated, left_out, pattern, warnings)


def pattern_without_strays(known: Sequence[LiftedSignature]) -> tuple[MasterPattern, list[int]]:
    """The pattern, and the places of the strays, which it leaves out while enough remain."""
    pattern = MasterPattern.of(known)
    strays = pattern.strays()
    if not strays or len(known) - len(strays) < FEWEST_KNOWN:
        return pattern, []
    return MasterPattern.of([one for n, one in enumerate(known) if n not in strays]), strays


def _recurring(found: Mapping[str, Sequence[LiftedSignature]]) -> dict[str, list[LiftedSignature]]:
    """On each page, the pen work that recurs among them: not a date, nor a witness's signature."""
    pages = np.array([page for page, some in found.items() for _ in some])
    every = [one for some in found.values() for one in some]
    certain = np.array(
        [one.boxed or len(found[n]) == 1 for n, one in zip(pages, every, strict=True)]
    )
    kept = certain.copy()
    if not certain.all():
        costs = unlikeness(every)
        nearest = np.sort(costs, axis=1)[:, : max(len(set(pages)) - 1, min(2, len(every) - 1))]
        # Dates recur too, and have less line to them than a signature has.
        lengths = np.array([len(one.path.points) / one.path.pen for one in every])
        seeds = (
            certain
            if certain.any()
            else np.arange(len(every)) == np.argmin(nearest.mean(axis=1) / np.sqrt(lengths))
        )
        to_seeds = np.where(seeds, 0, costs[:, seeds].min(axis=1))
        for page in set(pages):
            kept[np.argmin(np.where(pages == page, to_seeds, np.inf))] = True
        usual = np.median(nearest[kept, 0])
        while (joining := ~kept & (costs[:, kept].min(axis=1) < AS_ALIKE * usual)).any():
            kept |= joining
    return {
        page: [every[place] for place in np.flatnonzero(kept & (pages == page))]
        for page, some in found.items()
        if some
    }


def _doubted(pattern: MasterPattern | None, used: list[str]) -> list[Note]:
    """Of those that would be doubted if they were questioned, but are no plain strays."""
    if pattern is None or len(used) <= FEWEST_KNOWN:
        return []
    scores = map(shipped_calibration().score, map(pattern.features, pattern.departures))
    return [wording.DOUBTED(name=n) for n, score in zip(used, scores, strict=True) if score < -1]


def _periods(dates: Mapping[str, str], names: list[str]) -> dict[str, Period]:
    return {name: period for name in names if (period := period_of(dates.get(name, "")))}


def _drifts(pattern: MasterPattern, used: list[str], periods: dict[str, Period]) -> bool:
    """Mantel's test: whether pairs further apart in time are less alike than chance allows."""
    if len(periods) < FEWEST_DATED:
        return False
    places = [used.index(name) for name in periods]
    costs = pattern.between_known()[np.ix_(places, places)]
    days = np.sqrt(
        [[one.days_from(other) for one in periods.values()] for other in periods.values()]
    )
    orders = np.random.default_rng(0).permuted(np.tile(range(len(places)), (SHUFFLES, 1)), axis=1)
    shuffled = (days[orders[:, :, None], orders[:, None]] * costs).sum(axis=(1, 2))
    return bool(np.mean(shuffled >= (days * costs).sum() - 1e-9) < BY_CHANCE)
