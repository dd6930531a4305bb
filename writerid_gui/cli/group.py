"""writerid group"""

from argparse import Namespace
from collections.abc import Iterator

from writerid_gui.cli import reading
from writerid_gui.cli.compare import opened
from writerid_gui.cli.messages import place, say, say_json
from writerid_gui.cli.progress import shown_job
from writerid_gui.cli.results import plain
from writerid_gui.engine.methods import compile_kernels
from writerid_gui.engine.profiles import MOST_POOLED
from writerid_gui.engine.samples import Sample, joined
from writerid_gui.evidence.findings import SearchResult
from writerid_gui.evidence.wording import pages_coincide, ratio_text
from writerid_gui.workflows.search import search
from writerid_gui.workflows.series import Series, check_size, group, main_hand

_MIXED = ": seems to hold several hands, and was grouped by the one that wrote most"

Cited = tuple[str, int, int | None]
"""A file, a page of it, and that number again where it is worth printing."""


def run(arguments: Namespace) -> int:
    check_size(len(arguments.files))
    prepared, batch = reading.preparer(arguments), reading.Batch(arguments.json)
    pages: list[Cited] = []

    def described(wanted: reading.Wanted) -> Sample:
        sample = prepared(wanted)
        main_hand(sample).quarters()  # here, on the pool's thread
        sample.sketch()
        return sample

    def samples() -> Iterator[Sample]:
        for wanted, sample in batch.results(described, arguments.files, arguments.page):
            pages.append((wanted.file, wanted.number, wanted.cited))
            yield sample

    def as_one(members: list[Cited]) -> Sample:
        again = (one for file, page, _ in members for one in batch.results(prepared, [file], page))
        return joined([sample for _, sample in again])

    with opened(arguments.collection) as collection, shown_job() as job:
        compile_kernels(job)
        series = group(collection, samples(), matrix=False, job=job)
        members: dict[int | None, list[Cited]] = {}
        for page, number in zip(pages, series.groups, strict=True):
            members.setdefault(number, []).append(page)
        searches: dict[int | None, SearchResult] = {
            number: search(collection, as_one(some[:MOST_POOLED]), job=job)
            for number, some in members.items()
            if collection and number
        }
    if arguments.json:
        _say_json(pages, series, searches)
    else:
        _say(pages, series, members, searches)
    return batch.status


def _say_json(pages: list[Cited], series: Series, searches: dict[int | None, SearchResult]) -> None:
    links: dict[int, list[object]] = {}
    for link in series.links:
        for one, other in ((link.page, link.other), (link.other, link.page)):
            file, page, _ = pages[other]
            links.setdefault(one, []).append(
                {"file": file, "page": page, "log10_lr": link.log10_lr}
                | {"working": plain(link.working)}
            )
    coinciding: dict[int, list[object]] = {}
    for pair in series.coinciding:
        for one, other in ((pair.part, pair.page), (pair.page, pair.part)):
            file, page, _ = pages[other]
            coinciding.setdefault(one, []).append({"file": file, "page": page})
    for one, ((file, page, _), number) in enumerate(zip(pages, series.groups, strict=True)):
        found = searches.get(number)
        searched = (
            {"stands_out": found.stands_out, "candidates": plain(found.candidates)} if found else {}
        )
        say_json(
            {"file": file, "page": page, "group": number, "links": links.get(one, [])}
            | {"several_hands": one in series.mixed, "coincides_with": coinciding.get(one, [])}
            | searched
        )


def _say(
    pages: list[Cited],
    series: Series,
    members: dict[int | None, list[Cited]],
    searches: dict[int | None, SearchResult],
) -> None:
    def named(page: Cited) -> str:
        return place(page[0], page[2])

    for pair in series.coinciding:
        say(pages_coincide(named(pages[pair.part]), named(pages[pair.page]), pair))
        say()
    mixed = {pages[one] for one in series.mixed}
    for number in sorted(members, key=lambda one: (one is None, one)):
        say(f"Group {number}:" if number else "Linked to no other page:")
        for page in members[number]:
            say(f"  {named(page)}{_MIXED if page in mixed else ''}")
        for link in (one for one in series.links if series.groups[one.page] == number):
            ratio = ratio_text(link.log10_lr, link.bounds)
            say(f"  Link: {named(pages[link.page])} with {named(pages[link.other])}, ratio {ratio}")
        if found := searches.get(number):
            say(f"  Searched as one sample: {found.finding}")
        say()
    say(series.note)
