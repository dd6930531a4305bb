"""writerid enrol"""

from argparse import Namespace
from collections.abc import Sequence
from dataclasses import replace

from writerid_gui.cli import reading
from writerid_gui.cli.messages import complain, place, say, tell
from writerid_gui.cli.progress import shown_job
from writerid_gui.evidence.findings import Traits
from writerid_gui.phrases import counted
from writerid_gui.store.collection import Collection
from writerid_gui.store.known import writer_name
from writerid_gui.workflows.enrolment.entries import Entry, Skipped
from writerid_gui.workflows.enrolment.planning import first_of_each_writer, plan_enrolment


def run(arguments: Namespace) -> int:
    plan = plan_enrolment(
        arguments.paths,
        arguments.labels,
        writer=None if arguments.writer is None else writer_name(arguments.writer),
        guess=arguments.writers_from or "auto",
        encoding=arguments.encoding,
    )
    entries = _with_options(plan.entries, arguments)
    for note in plan.notes:
        complain(note)
    _list([one for one in plan.skipped if one.guess is None])
    _list_doubts(plan.unnamed)
    if plan.unnamed and not arguments.dry_run:
        return 1
    if not entries and not plan.unnamed and (arguments.paths or arguments.labels):
        complain("There is nothing to enrol.")
        return 1
    if arguments.dry_run:
        for entry in entries:
            say(f"{entry.writer}: {place(entry.path, entry.page)}")
        writers = len({entry.writer for entry in entries})
        tell(f"Would enrol {counted(len(entries), 'file')} of {counted(writers, 'writer')}.")
        return int(bool(plan.skipped))

    with Collection.create(arguments.collection, exist_ok=True) as collection:
        from writerid_gui.workflows.enrolment.enrol import enrol

        with shown_job() as job:
            outcome = enrol(collection, entries, job=job)
        _list(outcome.skipped)
        for twins in outcome.twins:
            complain(str(twins))
        for page in outcome.strays:
            complain(
                f"{place(page.label, None)} (id {page.id}) seems to be in another hand than the "
                f"other pages of {page.writer}. Check who wrote them, and reassign or withdraw it."
            )
        for page in outcome.mixed:
            complain(
                f"{place(page.label, None)} (id {page.id}) seems to hold more than one hand. "
                f"If so, withdraw it, and enrol the part by {page.writer} with --region."
            )
        for lead in outcome.leads:
            say(
                f"{lead.writer} stands out for the unsolved {place(lead.match.label, None)}. "
                "This is a lead, not an identification."
            )
        skipped = len(plan.skipped) + len(outcome.skipped)
        tell(
            f"Enrolled {counted(len(outcome.page_ids), 'page')}; "
            f"{outcome.already_enrolled:,} already there; {skipped:,} skipped. "
            f"The collection has {counted(collection.count_pages(), 'page')} "
            f"of {counted(collection.count_writers(), 'writer')}."
        )
    return int(bool(skipped))


def _with_options(entries: Sequence[Entry], arguments: Namespace) -> list[Entry]:
    """What a labels file says of a page wins over an option."""
    if arguments.pages_per_writer:
        entries = first_of_each_writer(entries, arguments.pages_per_writer)
    adjustments = reading.adjustments(arguments)
    given = reading.traits(arguments.script, arguments.style)

    def completed(entry: Entry) -> Entry:
        own = entry.details.traits
        traits = Traits(own.script or given.script, own.style or given.style)
        details, page = replace(entry.details, traits=traits), entry.page or arguments.page
        return replace(entry, details=details, page=page, adjustments=adjustments)

    return [completed(entry) for entry in entries]


def _list(skipped: Sequence[Skipped]) -> None:
    for one in skipped:
        complain(f"Skipped {place(one.path, one.page)}: {one.reason}")


def _list_doubts(unnamed: Sequence[Skipped]) -> None:
    files_of: dict[str, list[Skipped]] = {}
    for one in unnamed:
        files_of.setdefault(one.reason, []).append(one)
    for doubt, (first, *rest) in files_of.items():
        more = f" and {counted(len(rest), 'other file')}" if rest else ""
        complain(f"Cannot tell who wrote {place(first.path, None)}{more}: {doubt}")
    if unnamed:
        complain(
            "Nothing was enrolled. Name the writers with --labels or --writer, or choose a rule "
            "with --writers-from and check it with --dry-run:\n"
            "  folders        Smith/diary/1.png is by Smith\n"
            "  inner-folders  Case17/Smith/1.png is by Case17/Smith\n"
            "  names          0001_letter.png is by 0001\n"
            "  whole-names    Case 17 - Smith_2.png is by Case 17 - Smith"
        )
