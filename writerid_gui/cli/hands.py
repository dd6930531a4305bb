"""writerid hands"""

from argparse import Namespace
from typing import Any

from writerid_gui.cli import reading
from writerid_gui.cli.compare import opened, sample_of
from writerid_gui.cli.messages import place, say, say_json
from writerid_gui.cli.progress import shown_job
from writerid_gui.cli.reading import Failure, Wanted
from writerid_gui.cli.results import plain, say_failure
from writerid_gui.engine.methods import compile_kernels
from writerid_gui.engine.samples import part_of
from writerid_gui.errors import CancelledError, WriterIdError
from writerid_gui.evidence.wording import amount_text
from writerid_gui.ink.preparation import Region
from writerid_gui.jobs import in_parallel
from writerid_gui.phrases import listed
from writerid_gui.workflows.hands import passage_against_rest, tell_hands
from writerid_gui.workflows.search import search


def run(arguments: Namespace) -> int:
    adjustments = reading.adjustments(arguments)
    traits = reading.traits(arguments.script, arguments.style)

    def answer(wanted: Wanted | Failure) -> tuple[str, dict[str, Any]] | Failure:
        sample = sample_of(wanted, adjustments, traits)
        if isinstance(sample, Failure):
            return sample
        found = tell_hands(collection, sample)
        fields = {"file": wanted.file, "page": sample.page.number, **plain(found)}
        try:
            for number, hand in enumerate(fields["hands"] if collection else ()):
                assert collection
                words = [place for place, word in enumerate(found.words) if word.hand == number]
                result = search(
                    collection, part_of(sample, words, resized=len(found.hands) > 1), job=job
                )
                hand |= plain(
                    {key: getattr(result, key) for key in ("stands_out", "finding", "candidates")}
                )
            if arguments.passage:
                region = Region.from_box(arguments.passage)
                passage = passage_against_rest(collection, sample, region, job=job)
                fields["passage"] = plain(
                    {key: getattr(passage, key) for key in ("log10_lr", "finding", "warnings")}
                )
        except CancelledError:
            raise
        except WriterIdError as error:
            return Failure(wanted.file, wanted.cited, str(error))
        return place(wanted.file, wanted.cited), fields

    status = 0
    with opened(arguments.collection) as collection, shown_job() as job:
        compile_kernels(job)
        for outcome in in_parallel(answer, reading.pages_of(arguments.files, arguments.page)):
            job.step("Telling the hands apart")
            if isinstance(outcome, Failure):
                say_failure(outcome, arguments.json)
                status = 1
            elif arguments.json:
                say_json(outcome[1])
            else:
                _say(*outcome)
    return status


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
