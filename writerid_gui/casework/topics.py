"""What an opinion can be about: who wrote an item, or what a kind of study asks of it."""

from collections import defaultdict
from dataclasses import dataclass

from writerid_gui import studies
from writerid_gui.casework.case import Case
from writerid_gui.casework.opinions import Opinion
from writerid_gui.casework.pages import CasePage, Item
from writerid_gui.casework.scale import terms
from writerid_gui.errors import WriterIdError

WRITER = ""
"""The name of the usual topic, whose terms are the case's own."""


@dataclass(frozen=True)
class Topic:
    name: str
    title: str
    scale: str
    """Its terms, as lines of `term = meaning`."""
    question: str
    """As the report asks it, with {item} and, if it is of a suspect, {writer}."""
    of_suspect: bool = True
    """Otherwise an opinion concerns the item alone, and has no subject."""
    replaces_writer: bool = False
    """Whether an item of which it is asked is not compared as running handwriting."""

    @property
    def terms(self) -> list[str]:
        return list(terms(self.scale, self.of_suspect))


def topics(case: Case) -> dict[str, Topic]:
    """Every topic by its name, the usual one first."""
    writer = Topic(WRITER, "Handwriting", case.conclusion_scale, "Did {writer} write {item}?")
    return {one.name: one for one in (writer, *studies.declared("study", "TOPICS"))}


def topic_named(case: Case, name: str) -> Topic:
    """The topic of that name. Raises if there is none."""
    known = topics(case)
    if name not in known:
        others = ", ".join(filter(None, known)) or "none"
        raise WriterIdError(f"There is no topic {name!r}. Besides the usual, there are: {others}.")
    return known[name]


def asked(case: Case) -> dict[str, list[Topic]]:
    """By item id, its topics: those that are put to it, concluded on or studied."""
    names = {item.id: set(item.topics) for item in case.items}
    for opinion in case.opinions:
        names[opinion.item_id].add(opinion.topic)
    studied: dict[CasePage, set[str]] = defaultdict(set)
    for study in case.every_study():
        for page in study.questioned_pages() if study.topic else ():
            studied[page].add(study.topic)
    known, found = topics(case).values(), {}
    for item in case.items:
        own = names[item.id] | studied[item.source] if studied else names[item.id]
        if not any(one.replaces_writer and one.name in own for one in known):
            own.add(WRITER)
        found[item.id] = [one for one in known if one.name in own]
    return found


def main_topic(asked_of_it: list[Topic]) -> Topic:
    """Of an item's topics, the one that its row of the table concludes on."""
    return next((one for one in asked_of_it if one.of_suspect), asked_of_it[0])


def running_writing(case: Case) -> list[Item]:
    """The items that are compared as handwriting, which a signature is not."""
    own = asked(case)
    return [item for item in case.items if main_topic(own[item.id]).name == WRITER]


def questions(case: Case, item_id: str, topic: Topic) -> list[Opinion]:
    """A blank opinion for each suspect, or the one on the item alone."""
    subjects = [one.id for one in case.suspects] if topic.of_suspect else [""]
    return [Opinion(item_id, subject_id, topic=topic.name) for subject_id in subjects]
