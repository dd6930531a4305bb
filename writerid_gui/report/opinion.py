"""What the examiner concludes, kept apart from all that was computed."""

from itertools import groupby

from writerid_gui.casework.case import Case
from writerid_gui.casework.describing import concluded, in_words, pair_name
from writerid_gui.casework.opinions import WORKSHEET, Opinion
from writerid_gui.casework.pages import Item
from writerid_gui.casework.scale import SWGDOC_SCALE, terms
from writerid_gui.phrases import listed
from writerid_gui.report.blocks import Callout, Content, Text, note, own_words
from writerid_gui.report.exhibits import Edition
from writerid_gui.report.wording import moment


def conclusions(case: Case, edition: Edition) -> Content:
    earlier = {one.about: one for one in edition.earlier_opinions if one.conclusion}
    given = concluded(case)
    body: list[Content] = []
    for _, alike in groupby(given, _grounds):  # which are then printed once
        opinions = list(alike)
        leads = [_lead(case, opinion, earlier.pop(opinion.about, None)) for opinion in opinions]
        body.append(Callout("examiner", [leads, *_grounds(opinions[0])]))
    body += [
        f"The earlier report’s conclusion on {pair_name(one)}, “{one.conclusion}”, is withdrawn."
        for one in earlier.values()
    ]
    if not given:
        return [*body, "The examiner has recorded no conclusion.", _line_ups(case)]
    scale = "the nine SWGDOC terms" if case.conclusion_scale == SWGDOC_SCALE else "these terms"
    words = "; ".join(terms(case.conclusion_scale))
    source = f"The software derives no conclusion. The examiner chose each from {scale}: "
    return [body, _unconcluded(case, given), _line_ups(case), note(f"{source}{words}.")]


def _lead(case: Case, opinion: Opinion, earlier: Opinion | None) -> Content:
    words = in_words(case, opinion)
    if opinion.conclusion.lower() not in words:
        words = f"{opinion.conclusion}: {words}"
    elif words.startswith(("the ", "there ")):
        words = f"T{words[1:]}"
    lead = Text(f"{words}.", "strong")
    if earlier and earlier.conclusion != opinion.conclusion:
        return [lead, Text(f"The earlier report concluded “{earlier.conclusion}”.", "warning")]
    return lead


def _grounds(opinion: Opinion) -> list[Content]:
    answers = [answer for question in WORKSHEET if (answer := opinion.answer(question))]
    limitations = opinion.limitations.strip()
    return [
        own_words(opinion.reasons),
        own_words(f"Limitations: {limitations}") if limitations else [],
        [note(f"Assessed as: {'; '.join(answers)}.")] if answers else [],
    ]


def _unconcluded(case: Case, given: list[Opinion]) -> Content:
    """Silence on a suspect must not be read as a finding either way."""
    done, gaps = {opinion.about for opinion in given}, []
    for item in case.items:
        rest = [one.id for one in case.suspects if frozenset((item.id, one.id)) not in done]
        if not any(item.id in about for about in done):
            gaps.append(item.id)
        elif rest:
            gaps.append(f"{item.id} with {listed(rest, 'or')}")
    return [f"The examiner offers no conclusion on: {'; '.join(gaps)}."] if gaps else []


def _line_ups(case: Case) -> Content:
    return [_line_up(item) for item in case.items]


def _line_up(item: Item) -> Content:
    if not (item.line_up and (view := item.line_up.view)):
        return []
    picked = (
        "nobody" if view.writer_id is None else f"the candidate later shown to be {view.writer}"
    )
    return [
        f"Line-up for {item.id}: with the candidates shuffled, and their names, ranks and scores "
        f"hidden, the examiner picked {picked} (recorded {moment(view.time)}).",
        own_words(view.note),
    ]
