"""writerid review"""

from argparse import Namespace
from contextlib import ExitStack

from writerid_gui.casework.describing import pair_name
from writerid_gui.casework.disagreements import open_disagreement, resolve
from writerid_gui.casework.reviewing import side_by_side, standing_reviews, verdict
from writerid_gui.cli.case_files import open_case
from writerid_gui.cli.messages import say, tell
from writerid_gui.cli.progress import shown_job
from writerid_gui.cli.tables import say_table
from writerid_gui.paths import readable
from writerid_gui.report.wording import day
from writerid_gui.workflows.cases.blind import export_blind_copy, merge_blind_copy


def run(arguments: Namespace) -> int:
    with ExitStack() as stack:
        case_file, collection = open_case(stack, arguments.case, arguments.collection)
        if arguments.export:
            with shown_job() as job:
                export_blind_copy(collection, case_file, case_file.case, arguments.export, job=job)
            tell(f"Wrote {arguments.export}, which holds the images alone.")
            return 0
        if arguments.merge:
            case_file.save(merge_blind_copy(case_file.case, arguments.merge))
        if arguments.resolve is not None:
            case_file.save(resolve(case_file.case, readable(arguments.resolve)))
    case, standing = case_file.case, standing_reviews(case_file.case)
    if not case.reviews:
        say("Nobody has reviewed this case.")
    for review in case.reviews:
        state = "It stands" if review in standing else "It has lapsed"
        say(f"{review.reviewer}, {day(review.reviewed)}: {verdict(review).lower()}. {state}.")
        if review.blind_opinions:
            say_table(
                ["Question", "Examiner", "Reviewer", ""],
                (
                    [
                        pair_name(v.examiner),
                        v.examiner.conclusion,
                        v.reviewer.conclusion,
                        "differ" if v.differ else "",
                    ]
                    for v in side_by_side(review.examiners_opinions, review.blind_opinions)
                ),
            )
    for one in case.resolutions:
        reviewer = case.reviews[one.review].reviewer
        say(f"The disagreement of {reviewer} was resolved, {day(one.recorded)}: {one.outcome}")
    if disagreement := open_disagreement(case):
        say(disagreement)
    return 0
