"""The validation report: how well a method does on one collection."""

from datetime import date
from itertools import zip_longest

from writerid_gui.evidence.headline import criteria, unchecked_pages
from writerid_gui.evidence.validation import RatioCheck, Validation
from writerid_gui.evidence.wording import LIMITS, ratio_text
from writerid_gui.report import plots
from writerid_gui.report.blocks import (
    Bullets,
    Callout,
    Column,
    Content,
    Document,
    Grid,
    Heading,
    SignatureLine,
    Table,
    Together,
    label,
    note,
)
from writerid_gui.report.letterhead import on_letterhead
from writerid_gui.report.rates import headline_rates, tested_on
from writerid_gui.report.summary import SYNTHETIC
from writerid_gui.report.versions import method_and_versions
from writerid_gui.report.wording import day, number
from writerid_gui.store.documents import to_json
from writerid_gui.store.files import sha256
from writerid_gui.store.user import Laboratory


def validation_report(validation: Validation, laboratory: Laboratory, dated: date) -> Document:
    """The validation as a document to be signed and approved."""
    basis = validation.basis
    curves = [
        plots.roc(validation.errors),
        plots.error_rates(validation.errors),
        plots.score_distributions(validation.distributions),
        plots.ranks(validation.writer_ranks),
    ]
    signatures = Grid([SignatureLine("Validated by", ""), SignatureLine("Approved by", "")], gap=8)
    body: Content = [
        [Callout("warning", SYNTHETIC)] if basis.synthetic else [],
        f"Reported on {day(dated)}. {tested_on(validation)}",
        Heading("Error rates"),
        headline_rates(validation),
        note("The intervals come from resampling writers, not pages."),
        Heading("What these figures cover"),
        Bullets([*validation.notes, *LIMITS]),
        Together([Heading("Ranking of pages"), _page_rankings(validation)]),
        Together([Heading("Curves"), Grid(curves)]),
        Together([Heading("Likelihood ratios"), _ratios(validation.ratios)]),
        Heading("Labels to check"),
        _doubts(validation),
        Heading("Method"),
        method_and_versions(basis),
        Together([Heading("Approval"), signatures]),
    ]
    return on_letterhead(
        laboratory,
        body,
        title="Validation report",
        subject=f"Method {basis.method}, revision {basis.revision}",
        report_id=f"V-{sha256(to_json(validation))[:10].upper()}",
        dated=dated,
        synthetic=basis.synthetic,
    )


def _ratios(ratios: RatioCheck | None) -> Content:
    if ratios is None:
        return "Too few writers here, or too few with two documents, for ratios to be checked."
    low, high = map(ratio_text, ratios.bounds)
    words: Content = [
        f"For the ratios that searches of these pages print, Cllr is {ratios.cllr:.3f}. Perfectly "
        f"calibrated for this collection, they would give {ratios.cllr_min:.3f}.",
        "The model that gives them is the same for every collection, and is not refitted here. "
        f"For this kind and amount of writing, it holds them between {low} and {high}.",
        note(
            "A ratio misleads where the different-writers curve is above 0% to the right of zero, "
            "or the same-writer curve is below 100% to the left of it."
        ),
    ]
    return Grid([plots.tippett(ratios), words])


def _page_rankings(validation: Validation) -> Content:
    measures = criteria(validation)
    tops = range(1, max(map(len, measures.values())) + 1)
    rows = [
        [name, *("" if rate is None else f"{rate:.1f}" for _, rate in zip_longest(tops, rates))]
        for name, rates in measures.items()
    ]
    return [
        Table([Column("%"), *(Column(f"Top {top}", 1, numeric=True) for top in tops)], rows),
        note(
            "Soft: at least one of the nearest N pages is by the same writer. Hard: all of them "
            "are. Retrieval: the share of them that are."
        ),
    ]


def _doubts(validation: Validation) -> Content:
    pages = [
        [page.file, page.writer, page.resembles, number(page.own_score), number(page.other_score)]
        for page in validation.doubtful_pages
    ]
    pairs = [
        [pair.writer, pair.other, ratio_text(pair.score)] for pair in validation.doubtful_pairs
    ]
    page_columns = [Column(title, 1) for title in ("Page", "Enrolled as", "More like")]
    page_columns += [Column(title, numeric=True) for title in ("Own score", "Other’s score")]
    pair_columns = [Column(title, 1) for title in ("Writer", "May be the same person as")]
    pair_columns.append(Column("Likelihood ratio", numeric=True))
    return [
        [label("Pages that may be mislabelled"), Table(page_columns, pages)]
        if pages
        else "No page that was checked looks mislabelled.",
        unchecked_pages(validation) or [],
        [label("Writers who may be enrolled twice"), Table(pair_columns, pairs)]
        if pairs
        else "No writer looks enrolled twice.",
    ]
