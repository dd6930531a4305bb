"""writerid hands"""

from argparse import Namespace
from typing import Any

from writerid_gui.cli import reading
from writerid_gui.cli.compare import opened
from writerid_gui.cli.messages import say, say_json
from writerid_gui.cli.progress import shown_job
from writerid_gui.cli.results import plain
from writerid_gui.engine.methods import compile_kernels
from writerid_gui.engine.samples import part_of
from writerid_gui.evidence.wording import amount_text
from writerid_gui.ink.preparation import Region
from writerid_gui.phrases import listed
from writerid_gui.workflows.hands import passage_against_rest, tell_hands
from writerid_gui.workflows.search import search


def run(arguments: Namespace) -> int:
    prepared, batch = reading.preparer(arguments), reading.Batch(arguments.json)

    def answer(wanted: reading.Wanted) -> dict[str, Any]:
        sample = prepared(wanted)
        found = tell_hands(collection, sample)
        fields = {"file": wanted.file, "page": sample.page.number, **plain(found)}
        if collection:
            for number, hand in enumerate(fields["hands"]):
                words = [place for place, word in enumerate(found.words) if word.hand == number]
                part = part_of(sample, words, resized=len(found.hands) > 1)
                hand |= _only(
                    search(collection, part, job=job), "stands_out", "finding", "candidates"
                )
        if arguments.passage:
            region = Region.from_box(arguments.passage)
            passage = passage_against_rest(collection, sample, region, job=job)
            fields["passage"] = _only(passage, "log10_lr", "finding", "warnings")
        return fields

    with opened(arguments.collection) as collection, shown_job() as job:
        compile_kernels(job)
        for wanted, fields in batch.results(answer, arguments.files, arguments.page):
            job.step("Telling the hands apart")
            if arguments.json:
                say_json(fields)
            else:
                _say(wanted.title, fields)
    return batch.status


def _only(result: object, *keys: str) -> Any:
    return plain({key: getattr(result, key) for key in keys})


def _say(title: str, fields: dict[str, Any]) -> None:
    say(f"{title}: {fields['finding']}")
    for number, hand in enumerate(fields["hands"], 1):
        tops, lefts, bottoms, rights = zip(*hand["boxes"], strict=True)
        left, top = min(lefts), min(tops)
        within = f"{left},{top},{max(rights) - left},{max(bottoms) - top}"
        grounds = f", set apart by its {listed(hand['rests_on'])}" if hand["rests_on"] else ""
        say(f"  Hand {number}: {amount_text(hand['letters'])}{grounds}. Within X,Y,W,H {within}")
        if "finding" in hand:
            say(f"    {hand['finding']}")
    if passage := fields.get("passage"):
        say(f"  {passage['finding']}")
        for warning in passage["warnings"]:
            say(f"  Warning: {warning}")
    say()
