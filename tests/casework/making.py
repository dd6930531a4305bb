"""Cases made by hand, for tests that never look inside an original."""

from dataclasses import replace
from datetime import date

from writerid_gui.casework import describing, items, reviewing, suspects
from writerid_gui.casework.case import Case
from writerid_gui.casework.history import ComparisonRun, SearchRun
from writerid_gui.casework.pages import CasePage, LineUp, LineUpView, PinnedPair
from writerid_gui.evidence.findings import (
    Basis,
    Candidate,
    Comparison,
    Examined,
    SearchResult,
    Traits,
)
from writerid_gui.evidence.verbal_scale import strength
from writerid_gui.evidence.wording import search_finding
from writerid_gui.ink.preparation import Adjustments, Preparation, Region, Step
from writerid_gui.notes import NO_NOTE
from writerid_gui.notes.steps import TINT_REMOVED


def page(number):
    return CasePage(f"{number:064}", f"scan-{number}.png", origin=f"scans/scan-{number}.png")


def plain_case():
    """Q1 and Q2, Ann with K1.1 and K1.2, and Bob with K2.1."""
    case = items.with_items(Case(examiner="Examiner A"), [page(1), page(2)])
    case = suspects.with_suspect(case, "Ann", [page(3), page(4)])
    return suspects.with_suspect(case, "Bob", [page(5)])


def diary_case():
    """Q1 to Q12 from one file and Q13 from another, with Ann and Bob."""
    diary = [replace(page(1), page=number) for number in range(1, 13)]
    case = items.with_items(Case(examiner="Examiner A"), [*diary, page(2)])
    return suspects.with_suspect(suspects.with_suspect(case, "Ann", [page(3)]), "Bob", [page(5)])


def full_case(digest):
    """A case with something in every part, whose pages all come from one original."""
    adjustments = Adjustments((Region.from_box((1, 2, 30, 40)),), 90.0, 300.0)
    source = CasePage(digest, "письмо.png", 1, adjustments, Traits("Latin", "cursive"))
    steps, box = (Step("Paper", TINT_REMOVED()),), (0, 0, 9, 9)
    preparation = Preparation(
        adjustments, steps, 90.0, 300.0, "examiner", 20.0, 200, 1.0, box, box, ()
    )
    examined = Examined(digest, 1, source.traits, preparation)
    basis = Basis("0.1.0", "strokes", "test/1", "0" * 32, 3, 2, 3, True)
    candidate = Candidate(1, "Writer 01", 1, 4.5, {"strokes": 4.5}, 0.01, 1.5, (1, 2))
    found = SearchResult(
        examined, basis, (candidate,), True, 1.0, search_finding(["Writer 01"], 2), NO_NOTE, (), ()
    )
    compared = Comparison(
        examined,
        (examined,),
        basis,
        4.5,
        {},
        1.5,
        (-2.0, 2.0),
        strength(1.5),
        True,
        NO_NOTE,
        NO_NOTE,
        (),
    )
    case = Case(number="007", examiner="Examiner A", received=date(2020, 1, 2), line_up=True)
    case = items.with_items(case, [source])
    case = case.with_item(
        replace(
            case.items[0],
            description="A letter",
            chosen_writer_ids=(1,),
            pairs=(PinnedPair("Writer 01", source, box, box, "the g", True, 1),),
            line_up=LineUp(7, LineUpView(1, "Writer 01", "alike")),
            view={"zoom": "2"},
        )
    )
    case = suspects.with_suspect(case, "Suspect A", [source], found_with=["Q1"])
    case = case.with_run(SearchRun("Q1", source, found))
    case = case.with_run(ComparisonRun("Q1", source, case.suspects[0], compared))
    case = describing.set_opinion(case, "Q1", "K1", conclusion="Probable", reasons="Reasons.")
    return reviewing.record_review(case, "Examiner B", True)
