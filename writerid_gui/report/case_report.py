"""The case report, section by section."""

from collections.abc import Iterable, Sequence

from writerid_gui.casework.case import Case
from writerid_gui.evidence.findings import Basis
from writerid_gui.evidence.validation import Validation
from writerid_gui.report.blocks import Content, Contents, Document, Facts, Heading, note
from writerid_gui.report.details import pinned_pairs
from writerid_gui.report.exhibits import Edition, ItemExhibit
from writerid_gui.report.history import history, reported_runs
from writerid_gui.report.items import known_sample, questioned_item
from writerid_gui.report.letterhead import on_letterhead
from writerid_gui.report.method import method_and_versions
from writerid_gui.report.opinion import authorisation, opinions
from writerid_gui.report.phrases import listed, overrides
from writerid_gui.report.rates import rates_for_a_case, rates_in_brief
from writerid_gui.report.results import comparison_results, search_results
from writerid_gui.report.summary import finding, first_page
from writerid_gui.store.user import Laboratory


def case_report(
    case: Case,
    edition: Edition,
    laboratory: Laboratory,
    exhibits: Iterable[ItemExhibit],
    validations: Iterable[Validation | str],
    default_method: str,
) -> Document:
    """`validations` has one for each method used, or the reason why there is none.

    Each exhibit is read once and let go, so a long case needs the memory of one item.
    """
    findings, items, results, pinned = [], [], [], []
    samples: dict[str, Content] = {}
    for exhibit in exhibits:
        findings.append(finding(exhibit))
        items.append(questioned_item(exhibit))
        if not exhibit.sheet:
            continue
        if exhibit.search:
            results.append(search_results(exhibit.search, exhibit.sheet))
        for comparison in exhibit.comparisons:
            results.append(comparison_results(comparison, exhibit.sheet))
            suspect = comparison.run.suspect
            for count, sheet in enumerate(comparison.known, 1):
                name = f"Item {suspect.id}.{count}, known writing of {suspect.label}"
                samples[f"{name} {sheet.source}"] = known_sample(name, sheet)
        pinned.append(pinned_pairs(exhibit.item.id, exhibit.sheet, exhibit.pinned))

    bases = list(dict.fromkeys(run.result.basis for run in reported_runs(case)))
    synthetic = any(basis.synthetic for basis in bases)
    measured = list(validations)
    findings.append([rates_in_brief(one) for one in measured])
    rates: Content = [Heading("How often the method errs here"), *map(rates_for_a_case, measured)]
    body: Content = [
        first_page(case, edition, synthetic, findings),
        [Heading("Contents", 2, numbered=False), Contents()],
        [Heading("Items", new_page=True), items, list(samples.values())],
        results,
        [rates, _method(case, bases, default_method)] if bases else [],
        [opinions(case), pinned],
        history(case),
        authorisation(case, edition),
    ]
    return on_letterhead(
        laboratory,
        body,
        title="Handwriting examination report",
        subject=f"Case {case.number}" if case.number else "",
        report_id=edition.id,
        dated=edition.date,
        synthetic=synthetic,
        tags=_tags(edition),
    )


def _tags(edition: Edition) -> list[str]:
    if edition.amendment is None:
        return ["Draft"]
    return [f"Amendment {edition.amendment}"] if edition.amendment else []


def _method(case: Case, bases: Sequence[Basis], default_method: str) -> Content:
    deviations = [
        f"The method “{method}” was used in place of the default."
        for method in sorted({basis.method for basis in bases} - {default_method})
    ]
    if adjusted := [item.id for item in case.items if overrides(item.source.adjustments)]:
        deviations.append(f"The examiner adjusted {listed(adjusted)}, as listed under “Items”.")
    line_up = "Used, as recorded with the examiner’s opinion." if case.line_up else "Not used."
    return [
        Heading("Method"),
        method_and_versions(*bases),
        Facts([("Deviations", " ".join(deviations) or "None."), ("Line-up mode", line_up)]),
        note(
            "A machine-readable record comes with this report. With it and the collection, the "
            "command “writerid verify” rechecks the hashes and recomputes the scores."
        ),
    ]
