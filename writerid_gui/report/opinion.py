"""What the examiner concludes, kept apart from all that was computed."""

from collections import defaultdict
from dataclasses import replace
from itertools import groupby

from writerid_gui.casework.case import Case
from writerid_gui.casework.describing import (
    as_sentence,
    concluded,
    covered_by,
    joint_opinions,
    pair_name,
)
from writerid_gui.casework.opinions import WORKSHEET, Opinion, Question
from writerid_gui.casework.pages import Item
from writerid_gui.casework.scale import SWGDOC_SCALE
from writerid_gui.casework.spans import spanned
from writerid_gui.casework.topics import asked, questions, topics
from writerid_gui.phrases import listed
from writerid_gui.report.blocks import Callout, Content, Text, note, own_words
from writerid_gui.report.material import Edition
from writerid_gui.report.order_of_work import order_of_work
from writerid_gui.report.wording import by_remark, moment


def conclusions(case: Case, edition: Edition) -> Content:
    """The section of the examiner's conclusions, with their grounds."""
    earlier = {one.question: one for one in edition.earlier_opinions if one.conclusion}
    given = concluded(case)
    body: list[Content] = []
    for _, alike in groupby(joint_opinions(case), _grounds):  # which are then printed once
        opinions = list(alike)
        leads = [
            [Text(as_sentence(case, one), "strong"), _changes(case, one, earlier)]
            for one in opinions
        ]
        body.append(Callout("examiner", [leads, *_grounds(opinions[0])]))
    standing = {opinion.question for opinion in given}
    body += [
        f"The earlier report’s conclusion on {pair_name(one)}, “{one.conclusion}”, is withdrawn."
        for one in earlier.values()
        if one.question not in standing
    ]
    order = [" ".join(lines)] if (lines := order_of_work(case)) else []
    if not given:
        return [*body, "The examiner has recorded no conclusion.", order, _line_ups(case)]
    return [body, _unconcluded(case, given), order, _line_ups(case), _scales(case, given)]


def _scales(case: Case, given: list[Opinion]) -> Content:
    used = [one for one in topics(case).values() if any(o.topic == one.name for o in given)]
    sentences = ["The software derives no conclusion."]
    for topic in used:
        which = f"each on {topic.title.lower()}" if len(used) > 1 else "each"
        scale = "the nine SWGDOC terms" if topic.scale == SWGDOC_SCALE else "these terms"
        sentences.append(f"The examiner chose {which} from {scale}: {'; '.join(topic.terms)}.")
    return note(" ".join(sentences))


def _changes(case: Case, opinion: Opinion, earlier: dict[Question, Opinion]) -> Content:
    """Where the earlier report concluded otherwise, on all the items that it covers or on some."""
    covered = covered_by(case, opinion)
    thens = ((one, earlier.get(replace(opinion, item_id=one).question)) for one in covered)
    terms = by_remark((one, then.conclusion) for one, then in thens if then)
    lines = (
        f"The earlier report concluded “{term}”" + ("" if ids == covered else f" on {spanned(ids)}")
        for term, ids in terms.items()
        if term != opinion.conclusion
    )
    return [Text(f"{line}.", "warning") for line in lines]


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
    done, topics_of = {opinion.question for opinion in given}, asked(case)
    concerned = {one for opinion in given for one in opinion.about}
    divided = {item.passage_of for item in case.items if item.id in concerned}
    gaps: dict[str, list[str]] = defaultdict(list)
    for item in case.items:
        if item.id not in concerned:
            if item.id not in divided:  # or else its passages speak for it
                gaps[""].append(item.id)
            continue
        for topic in topics_of[item.id]:
            rest = [o.subject_id for o in questions(case, item.id, topic) if o.question not in done]
            whom = f" with {listed(rest, 'or')}" if topic.of_suspect else ""
            if rest:
                gaps[f"{whom} ({topic.name})" if topic.name else whom].append(item.id)
    listing = "; ".join(spanned(ids) + what for what, ids in gaps.items())
    return [f"The examiner offers no conclusion on: {listing}."] if gaps else []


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
