"""writerid opinion"""

from argparse import Namespace

from writerid_gui.casework.case import Case
from writerid_gui.casework.describing import as_sentence, joint_opinions, set_opinion
from writerid_gui.casework.spans import items_named
from writerid_gui.casework.topics import topic_named
from writerid_gui.cli.messages import say
from writerid_gui.errors import WriterIdError
from writerid_gui.paths import readable
from writerid_gui.store.case_file import CaseFile


def run(arguments: Namespace) -> int:
    given = {name: getattr(arguments, name) for name in ("conclusion", "reasons", "limitations")}
    changes = {name: readable(text) for name, text in given.items() if text is not None}
    if not changes:
        raise WriterIdError("Give a --conclusion, --reasons or --limitations.")
    with CaseFile.open(arguments.case) as case_file:
        case, subject_id = case_file.case, arguments.subject.capitalize()
        topic = topic_named(case, arguments.topic)
        if topic.of_suspect and not subject_id:
            raise WriterIdError("Say whom the opinion concerns, as K1.")
        if typed := changes.get("conclusion"):
            terms = {term.casefold(): term for term in topic.terms}
            changes["conclusion"] = terms.get(typed.strip().casefold(), typed)
        item_ids = items_named(case, arguments.items)
        case = set_opinion(case, item_ids, subject_id, topic=topic.name, **changes)
        case_file.save(case)
    say_opinions(case)
    return 0


def say_opinions(case: Case) -> None:
    for opinion in joint_opinions(case):
        say(as_sentence(case, opinion))
