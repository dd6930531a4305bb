"""The method in words, its versions, and how often it errs."""

from writerid_gui.casework.history import ComparisonRun
from writerid_gui.casework.table import standing_runs
from writerid_gui.casework.wording import overrides
from writerid_gui.engine.methods import DEFAULT_METHOD
from writerid_gui.evidence.verbal_scale import in_words
from writerid_gui.notes.basis import BUILT_IN_POPULATION
from writerid_gui.phrases import listed
from writerid_gui.report.bases import reported_bases
from writerid_gui.report.blocks import Content, Facts, key, note
from writerid_gui.report.material import Material
from writerid_gui.report.rates import rates_for_a_case, rates_for_built_in
from writerid_gui.report.versions import method_and_versions


def error_rates(material: Material) -> Content:
    """The rates of each validation, and the items to which they apply."""
    runs = standing_runs(material.case)
    covered = dict.fromkeys(run.item_id for run in runs if run.result.represented)
    measured = [rates_for_a_case(one) for one in material.validations if not isinstance(one, str)]
    scope = f"These rates apply to {listed(list(covered))}, and to no other item."
    built_in = any(
        basis.population.kind is BUILT_IN_POPULATION for basis in reported_bases(material.case)
    )
    parts: list[Content] = [key(scope), measured] if measured else []
    return [*parts, rates_for_built_in()] if built_in else parts


def method(material: Material) -> Content:
    """The method, any deviations from it, and its versions."""
    case = material.case
    runs = standing_runs(case)
    if not (bases := reported_bases(case)):
        return []
    deviations = [
        f"The method “{name}” was used in place of the default."
        for name in sorted({basis.method for basis in bases} - {DEFAULT_METHOD})
    ]
    pages = case.labelled_pages()
    if adjusted := [page_id for page_id, page in pages.items() if overrides(page.adjustments)]:
        deviations.append(f"The examiner adjusted how {listed(adjusted)} are read.")
    rated = [run.result for run in runs if isinstance(run, ComparisonRun)]
    rated = [result for result in rated if result.log10_lr is not None]
    facts = [
        ("Deviations", " ".join(deviations) or "None."),
        ("Line-up mode", "Used." if case.line_up else "Not used."),
    ]
    return [
        method_and_versions(*bases),
        Facts(facts),
        list(dict.fromkeys(run.result.ratio_note for run in runs)),
        list(dict.fromkeys(in_words(result.verbal_scale) for result in rated)),
        note(
            "A machine-readable record goes with this report. From it, the originals and any "
            "collection, “writerid verify” rechecks the hashes and recomputes the scores."
        ),
    ]
