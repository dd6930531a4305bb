"""Who was counted in a validation, and what its figures rest on."""

from writerid_gui.notes.note import NoteKind


def _searched(pages: int, one_known: bool) -> str:
    against = "one page of each writer, drawn at random" if one_known else "all the other pages"
    return (
        f"Each of {pages:,} pages was searched against {against}. No page had any part in the fit "
        "that scored it."
    )


TOO_FEW_FOR_RATES = NoteKind(
    "too_few_for_rates",
    "Error rates need at least two writers, and at least one writer with two pages.",
    advice="For useful figures, enrol two separate documents from each of 15 or more writers.",
)
PAGES_SEARCHED = NoteKind("pages_searched", _searched)
NEVER_SOUGHT = NoteKind(
    "never_sought",
    "{count:,} of the {writers:,} writers have only one document. They serve as other writers, "
    "and are never the one sought.",
)
ONLY_IF_REPRESENTED = NoteKind(
    "only_if_represented",
    "The figures apply only to questioned pages that the collection represents, and each result "
    "says whether its page is one. The ratios, and who stands out, are those that a search "
    "prints.",
)
HARD_TOP_N = NoteKind(
    "hard_top_n", "Hard top-N counts only the pages whose writer has N other pages to find."
)
FIXED_SAMPLE = NoteKind(
    "fixed_sample",
    "The figures rest on a fixed sample of {tested:,} of the {pages:,} pages, from {writers:,} "
    "writers. Among more writers, the true one ranks first less often.",
)
ONE_SITTING = NoteKind(
    "one_sitting",
    "Each writer's pages are parts of one document, so these rates rest on one sitting and are "
    "too hopeful for casework.",
)
PERHAPS_ONE_SITTING = NoteKind(
    "perhaps_one_sitting",
    "No writer has pages recorded on two different dates, so these rates may rest on one sitting. "
    "Writing from different days differs more.",
)
SEVERAL_SITTINGS = NoteKind(
    "several_sittings",
    "{count:,} of the {writers:,} writers with several pages have them from different dates; the "
    "others' may be from one sitting.",
)
