"""A search's candidates, and a one-to-one comparison's likelihood ratio."""

from writerid_gui.evidence.findings import SearchResult
from writerid_gui.evidence.verbal_scale import in_words
from writerid_gui.evidence.wording import ratio_text
from writerid_gui.report.blocks import (
    Bar,
    Column,
    Content,
    Facts,
    Heading,
    Panel,
    Table,
    Text,
    cautions,
    note,
)
from writerid_gui.report.details import detail
from writerid_gui.report.exhibits import ComparisonExhibit, SearchExhibit, Sheet
from writerid_gui.report.phrases import by_chance, counted, number
from writerid_gui.report.pictures import encoded_picture
from writerid_gui.report.summary import comparison_finding, search_finding

_SCORE = "the number of standard deviations by which the writer is more alike than the others"
_KEY = (
    f"The score is {_SCORE}. “Expected by chance” is how many unrelated writers in a collection "
    "of this size would score as high."
)
_NO_RATIOS = (
    "No likelihood ratios are printed, because the best of many unrelated writers often gets one "
    "above 1 by chance alone. Any that were computed are in the machine-readable record."
)
_NOT_A_PROBABILITY = (
    "A likelihood ratio says how many times more probable the score is under the first "
    "proposition than under the second. It is not the probability of either."
)


def search_results(exhibit: SearchExhibit, questioned: Sheet) -> Content:
    item_id, result = exhibit.run.item_id, exhibit.run.result
    body: list[Content] = [
        Heading(f"Search for the writer of {item_id}", new_page=True),
        Panel("computed", search_finding(result)),
        cautions(result.warnings),
        _candidates(result, exhibit.thumbnails),
        note(_KEY),
    ]
    if _shows_ratios(result):
        body.append(
            note(
                f"Each likelihood ratio weighs two propositions: that this candidate wrote "
                f"{item_id}, and that somebody else did, from the population that the collection "
                f"represents. {_NOT_A_PROBABILITY} It makes no allowance for the number searched."
            )
        )
    body.append(note(_NO_RATIOS if result.stands_out is False else result.ratio_note))
    for one in exhibit.details:
        body += [Heading(f"{item_id} beside {one.writer}", 2, new_page=True)]
        body += [detail(item_id, questioned, one)]
    return body


def comparison_results(exhibit: ComparisonExhibit, questioned: Sheet) -> Content:
    item_id, suspect, result = exhibit.run.item_id, exhibit.run.suspect, exhibit.run.result
    basis = result.basis
    facts = [
        ("First proposition", f"{suspect.label} wrote {item_id}."),
        ("Second proposition", "Somebody else wrote it, from the reference population."),
        (
            "Reference population",
            f"That which the collection represents: {counted(basis.writers, 'writer')}, with "
            f"{counted(basis.pages, 'page')}.",
        ),
        ("Known writing", f"{counted(len(result.known), 'page')}, listed as {suspect.id}."),
        ("Found by a search", "Yes." if result.found_by_search else "Not as far as is recorded."),
        ("Score", f"{number(result.score)}, {_SCORE}."),
    ]
    if result.log10_lr is None:
        facts.append(("Likelihood ratio", "None is given."))
        notes = [result.ratio_note]
    else:
        facts.append(("Likelihood ratio", ratio_text(result.log10_lr)))
        notes = [_NOT_A_PROBABILITY, result.ratio_note, in_words(result.verbal_scale)]
    if result.log10_lr_bounds:
        low, high = map(ratio_text, result.log10_lr_bounds)
        facts.append(("Bounds", f"The collection’s data support ratios from {low} to {high}."))
    return [
        Heading(f"Comparison of {item_id} with {suspect.label} ({suspect.id})", new_page=True),
        Panel("computed", comparison_finding(exhibit.run)),
        cautions(result.warnings),
        Facts(facts),
        note(" ".join(notes)),
        detail(item_id, questioned, exhibit.detail),
    ]


def _shows_ratios(result: SearchResult) -> bool:
    computed = any(candidate.log10_lr is not None for candidate in result.candidates)
    return computed and result.stands_out is not False


def _candidates(result: SearchResult, thumbnails: tuple[bytes, ...]) -> Table:
    scores = [0, *(candidate.score for candidate in result.candidates)]
    # A fixed least span keeps a stranger's small scores from filling the column.
    low, span = min(scores), max(max(scores), 8) - min(scores)
    columns = [
        Column("Rank", numeric=True),
        Column("Writer", 2.6),
        Column("Their writing", 3.6),
        Column("Pages", numeric=True),
        Column("Score", numeric=True),
        Column("", 1.5),
        Column("Expected by chance", 1.75, numeric=True),
        Column("Likelihood ratio", 1.6, numeric=True),
    ]
    rows: list[list[Content]] = []
    for candidate, thumbnail in zip(result.candidates, thumbnails, strict=True):
        start, end = sorted((-low / span, (candidate.score - low) / span))
        marked = result.stands_out and candidate.rank == 1
        rows.append(
            [
                str(candidate.rank),
                Text(candidate.writer, "strong") if marked else candidate.writer,
                encoded_picture(thumbnail, "A few words by this writer", max_height=13),
                str(len(candidate.page_ids)),
                number(candidate.score),
                Bar(start, end, -low / span),
                by_chance(candidate) or "–",
                "–" if candidate.log10_lr is None else ratio_text(candidate.log10_lr),
            ]
        )
    shown = len(columns) - (not _shows_ratios(result))
    return Table(columns[:shown], [row[:shown] for row in rows])
