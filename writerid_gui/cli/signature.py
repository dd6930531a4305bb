"""writerid signature"""

from argparse import Namespace

import numpy as np

from writerid_gui.cli import reading
from writerid_gui.cli.messages import say, say_json
from writerid_gui.cli.progress import shown_job
from writerid_gui.cli.reading import Failure, Wanted
from writerid_gui.cli.results import plain
from writerid_gui.errors import WriterIdError
from writerid_gui.ink.preparation import Adjustments
from writerid_gui.jobs import in_parallel
from writerid_gui.phrases import counted
from writerid_gui.store.user import Laboratory
from writerid_gui.studies.signatures import wording
from writerid_gui.studies.signatures.copies import unlikeness
from writerid_gui.studies.signatures.known import known_signatures
from writerid_gui.studies.signatures.lifting import find_signatures
from writerid_gui.studies.signatures.measuring import MEASURES
from writerid_gui.studies.signatures.result import SignatureResult
from writerid_gui.studies.signatures.signature import LiftedSignature
from writerid_gui.studies.signatures.weighing import QuestionedSignature, weigh_signature

OTHERS_OVERLAID = 3
"""Of the other questioned signatures, the likest. A copy is the likest thing to its model."""
_Found = tuple[Wanted, list[LiftedSignature]]


def run(arguments: Namespace) -> int:
    scale, batch = Laboratory.load().verbal_scale, reading.Batch()
    with shown_job() as job:
        job.step("Finding the signatures")
        specimens, lost = _found(reading.one_persons(arguments.known), Adjustments(), None)
        pages, failures = _found(arguments.files, reading.adjustments(arguments), arguments.page)
        for failure in lost:
            batch.fail(failure)
        if not specimens:
            raise WriterIdError("None of the known files has a signature that can be used.")
        known = known_signatures({name: found for name, (_, found) in specimens.items()})
        questioned = {name: QuestionedSignature.among(f, known) for name, (_, f) in pages.items()}
        signatures = [(name, one.signature) for name, one in questioned.items()]
        costs = unlikeness([one for _, one in signatures])

        def weighed(number: int) -> SignatureResult:
            name, likest = signatures[number][0], np.argsort(costs[number])[:-1][:OTHERS_OVERLAID]
            others = dict(signatures[other] for other in likest)
            return weigh_signature(
                questioned[name], known, name=name, others=others, verbal_scale=scale
            )

        results = in_parallel(weighed, range(len(signatures)))
        for (wanted, _), result in zip(pages.values(), results, strict=True):
            job.step("Weighing the signatures")
            if arguments.json:
                fields = plain(result)
                own = {key: fields["questioned"][key] for key in ("box", "measurements")}
                del fields["questioned"]
                say_json({"file": wanted.file, "page": wanted.number, **fields, **own})
            else:
                _say(result)
        batch.as_json = arguments.json  # a line for each questioned page, and none for a known one
        for failure in failures:
            batch.fail(failure)
    return batch.status


def _found(
    files: list[str], adjustments: Adjustments, page: int | None
) -> tuple[dict[str, _Found], list[Failure]]:
    """Each page's signatures by the page's name, and the pages that gave none."""
    outcomes = list(
        reading.outcomes(lambda one: find_signatures(one.page(), adjustments), files, page)
    )
    found = [one for one in outcomes if not isinstance(one, Failure)]
    failures = [one for one in outcomes if isinstance(one, Failure)]
    return {one[0].title: one for one in found}, failures


def _say(result: SignatureResult) -> None:
    from writerid_gui.cli.tables import say_table  # slow to import

    used = [one for one in result.known if one.used]
    say(f"{result.questioned.name}, against {counted(len(used), 'known signature')}")
    say()
    say(result.headline)
    say(result.finding)
    for warning in result.warnings:
        say(f"Warning: {warning}")
    if result.log10_lr is not None:
        terms = (
            f"{wording.TERM_NAMES[term].lower()} {wording.factor(value)}"
            for term, value in result.working.items()
        )
        say(f"Working, before the bounds: {'; '.join(terms)}.")
    say()
    rows = []
    for measure in MEASURES:
        value = result.questioned.measurements[measure.name]
        known = [one.measurements[measure.name] for one in used]
        standing = measure.standing(value, known)
        rows.append((measure.name, measure.text(value), measure.range_text(known), standing))
    say_table(["Measurement (not weighed)", ">Questioned", ">Known range", ""], rows)
    say(wording.LIMITS[0])
    say()
