"""writerid case"""

from argparse import Namespace

from writerid_gui.casework import exhibits
from writerid_gui.casework.case import Case
from writerid_gui.casework.examine_first import set_examine_first
from writerid_gui.casework.items import describe_items
from writerid_gui.casework.spans import items_named, spanned
from writerid_gui.cli.case_opinion import say_opinions
from writerid_gui.cli.messages import say
from writerid_gui.cli.tables import say_table
from writerid_gui.paths import readable
from writerid_gui.store.case_file import CaseFile

_TEXTS = ("exhibit", "description", "date")


def run(arguments: Namespace) -> int:
    with CaseFile.open(arguments.case) as case_file:
        case = _arranged(case_file.case, arguments)
        if arguments.examine_first is not None:
            case = set_examine_first(case, arguments.examine_first)
        case_file.save(case)
    say_table(
        ["Items", "Exhibit", "File", "Dated", "Split into"], map(_row, exhibits.exhibits_of(case))
    )
    say()
    for suspect in case.suspects:
        say(f"{suspect.id}: {suspect.label}")
    say_opinions(case)
    say(f"Examine first: {'on' if case.examine_first else 'off'}")
    return 0


def _arranged(case: Case, arguments: Namespace) -> Case:
    given = {name for name, value in vars(arguments).items() if value is not None}
    if given.isdisjoint((*_TEXTS, "one_exhibit", "split")):
        return case
    item_ids = items_named(case, arguments.items or "")
    for name in _TEXTS:
        if name in given:
            case = describe_items(case, item_ids, name, readable(getattr(arguments, name)))
    if "one_exhibit" in given:
        arrange = exhibits.make_exhibit if arguments.one_exhibit else exhibits.separate_pages
        case = arrange(case, item_ids)
    for item_id in item_ids if "split" in given else ():
        case = exhibits.split_exhibit(case, item_id, arguments.split)
    return case


def _row(exhibit: exhibits.Exhibit) -> list[str]:
    pages = exhibit.pages
    return [
        spanned(page.id for page in pages),
        exhibit.number,
        ", ".join(dict.fromkeys(page.source.file_name for page in pages)),
        "; ".join(dict.fromkeys(page.date for page in pages if page.date)),
        exhibits.parts_in_words(exhibit) if len(exhibit.parts) > 1 else "",
    ]
