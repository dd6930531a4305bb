"""Items that hold several hands, and passages that were weighed against the rest of their page."""

from writerid_gui.casework import hands
from writerid_gui.casework.case import Case
from writerid_gui.casework.hands import AttributedWord, HandsRun
from writerid_gui.casework.pages import Item
from writerid_gui.evidence.findings import HandSearch
from writerid_gui.ink.preparation import Region
from writerid_gui.notes.warnings import CHOSEN_PASSAGE
from writerid_gui.phrases import counted, listed
from writerid_gui.report.blocks import Bullets, Content, Heading, Together, key
from writerid_gui.report.colours import hand_colour
from writerid_gui.report.material import Material
from writerid_gui.report.pictures import Framing, PictureMark, picture

_PASSAGE = "#a8329b"
_KEY = (
    "Each word is outlined in the colour of its hand, dashed where the software is in doubt, and "
    "numbered where the hand changes. A lettered outline is a passage that was weighed against "
    "the rest of its page."
)


def in_brief(case: Case) -> list[str]:
    """What the report's body says of the hands."""
    lines = []
    for item in case.items:
        run, words = hands.current_hands(case, item.id), hands.words_of(case, item.id)
        if run and len(hands.hands_in(run.words)) > 1:
            lines.append(f"{item.id}: {run.finding}")
        if any(word.sureness is None for word in words):
            count = len(hands.hands_in(words))
            lines.append(f"{item.id}: the examiner’s corrections leave {counted(count, 'hand')}.")
        lines += [f"{item.id}: {line}" for line in passage_findings(case, item.id)]
    return lines


def passage_findings(case: Case, item_id: str) -> list[str]:
    """A line for each passage that was weighed against the rest of the item."""
    lines = [
        f"Passage {passage_letter(place)} against the rest of the page. {run.result.finding}"
        for place, run in enumerate(hands.current_passages(case, item_id))
    ]
    return [*lines[:-1], *(f"{last} {CHOSEN_PASSAGE()}" for last in lines[-1:])]


def passage_letter(place: int) -> str:
    """A, B, … Z, AA, and so on."""
    return chr(ord("A") + place % 26) * (place // 26 + 1)


def pages(material: Material) -> Content:
    """A plate of each page whose hands were examined."""
    body = [page for item in material.case.items if (page := _page(material, item))]
    return [key(_KEY), body] if body else []


def _page(material: Material, item: Item) -> Content:
    case = material.case
    words, passages = hands.words_of(case, item.id), hands.current_passages(case, item.id)
    searched = hands.searched_hands(case, item.id)
    # A search numbers the hands, so they are shown even if the examiner never looked at them.
    words = words or [
        AttributedWord(box, n, 1.0) for n, hand in enumerate(searched) for box in hand.boxes
    ]
    several = len(hands.hands_in(words)) > 1
    if not (several or passages):
        return []
    material.setting_out(f"the hands of {item.id}")
    marks = [
        PictureMark(
            Region.from_box(word.box).corners,
            str(word.hand + 1) if place == 0 or words[place - 1].hand != word.hand else "",
            word.sureness is not None and word.sureness < hands.UNSURE,
            hand_colour(word.hand),
        )
        for place, word in enumerate(words if several else ())
    ]
    marks += [
        PictureMark(run.region.corners, passage_letter(n), colour=_PASSAGE)
        for n, run in enumerate(passages)
    ]
    sample = material.sample(item.source)
    view = Framing.of_writing(sample.handwriting)
    image = picture(sample.page, view, f"The hands of {item.id}", max_height=160, marks=marks)
    described = _described(words, hands.current_hands(case, item.id), searched)
    title = Heading(item.id, 2, numbered=False)
    return Together([title, image, [Bullets(described)] if several else []])


def _described(
    words: list[AttributedWord], run: HandsRun | None, searched: tuple[HandSearch, ...]
) -> list[str]:
    found = {n: hands.search_of(words, n, searched) for n in hands.hands_in(words)}
    lines = [
        f"Hand {n + 1}: {hands.describe_hand(words, run, n)}" + (f" {one.finding}" if one else "")
        for n, one in found.items()
    ]
    if unshown := [str(n + 1) for n in range(len(searched)) if not found.get(n)]:
        lines.append(f"The search gave other words to its hand {listed(unshown)}.")
    return lines
