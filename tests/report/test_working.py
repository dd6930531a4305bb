"""What a report says beside a ratio: its working, observations, and checks that were not made."""

import math
import re
from dataclasses import replace
from types import SimpleNamespace

import pytest
from PIL import Image

from tests.altered_pages import backhand, cut_out, one_word
from tests.report.reading import text_of
from writerid_gui import api
from writerid_gui.casework.history import ExemplarCheck
from writerid_gui.casework.series import SeriesRun
from writerid_gui.engine.model import shipped_model
from writerid_gui.evidence.calibration import inputs
from writerid_gui.evidence.working import TERMS, feature_text
from writerid_gui.matching.likeness import PairFeatures
from writerid_gui.report.annexes.working import _FEATURES, _INPUTS
from writerid_gui.workflows.cases.studies import series_of

PASSED = "none seemed to be in another hand"


@pytest.fixture
def reported(tmp_path):
    """Gives the filled case and its draft's text."""

    def report(collection, items, suspects=(), edit=lambda case: case):
        with api.CaseFile.create(tmp_path / "a.widcase", api.new_case(collection)) as file:
            case = file.case
            for path in items:
                case = api.add_items(file, case, path)
            for name, paths in dict(suspects).items():
                case = api.add_suspect(file, case, name, paths)
            case = api.fill_table(collection, file, edit(api.fill_table(collection, file, case)))
            for annex in ("items", "comparisons"):  # slow, and beside the point
                case = api.choose_annex(case, annex, False)
            file.save(case)
            api.write_draft(collection, file, case, tmp_path / "report.pdf")
        return case, text_of(tmp_path / "report.pdf")

    return report


def evaluated(formula, values):
    python = formula.replace("×", "*").replace("−", "-")
    return eval(python, {"sqrt": math.sqrt, "ln": math.log}, values)


def figures(text):
    return [float(one.replace("−", "-")) for one in text.split()]


@pytest.mark.parametrize(
    "features",
    [
        PairFeatures(0.3, 0.4, 0.1, 0.02, 0.2, 0.3, 90, 1),
        PairFeatures(-0.01, 0.1, 0.3, 0.2, 0.03, 0, 9, 0.4),
    ],
)
def test_the_printed_formulas_are_the_models(features):
    values = {_FEATURES[name][0]: value for name, value in vars(features).items()}
    assert [evaluated(formula, values) for formula in _INPUTS] == pytest.approx(inputs(features))


@pytest.mark.parametrize("suspects", [2, 5])
def test_every_ratio_can_be_computed_again_from_the_page_alone(
    reported, questioned, demo_pages, suspects
):
    known = {f"S{n}": demo_pages[f"Writer {n:02}"][:1] for n in range(7, 7 + suspects)}
    case, text = reported(None, [questioned["letter"][0]], known)
    annex = text[text.index(". The working of each ratio") :]
    weights = [
        figures(re.search(rf" {re.escape(formula)} (−?\d+\.\d+)", annex.split("Weight")[1])[1])[0]
        for formula in _INPUTS
    ]
    assert weights == list(shipped_model().calibration.weights)
    assert all(term.title in annex for term in TERMS.values())
    assert len(case.comparisons) == suspects

    def across(title):
        lines = re.findall(rf"{re.escape(title)}((?: −?\d+\.\d+)+)", annex)
        return figures(" ".join(lines))

    titles = *_FEATURES.values(), "Lower bound", "Upper bound", "log10 of the ratio"
    columns = zip(*map(across, titles), strict=True)
    for run, (*measured, lower, upper, printed) in zip(case.comparisons, columns, strict=True):
        values = {title[0]: value for title, value in zip(titles, measured, strict=False)}
        total = sum(w * evaluated(f, values) for w, f in zip(weights, _INPUTS, strict=True))
        assert min(max(total, lower), upper) == pytest.approx(printed, abs=0.004)
        assert printed == run.result.log10_lr
        effects = [row.effect for row in api.working_rows(run.result.working)]
        assert re.search(".*?".join(map(re.escape, effects)), annex)


def test_a_change_of_slant_is_said_once_for_a_candidate_who_became_a_suspect(
    reported, demo_collection, questioned, tmp_path
):
    def take_up(case):
        first = case.current_search("Q1").result.candidates[0]
        assert first.writer == "Writer 07" and first.observations
        return api.enrolled_suspect(demo_collection, case, first.writer_id, "Q1")

    page = backhand(questioned["letter"][0], tmp_path / "backhand.png")
    _, text = reported(demo_collection, [page], edit=take_up)
    assert text.count("further back than the exemplars") == 1
    assert re.search(r"Q1 with K1: The writing leans \d\d° further back", text)
    assert "Q1 with Writer 07" not in text


def test_a_change_of_slant_names_no_candidate_whom_the_report_hides(
    reported, demo_collection, questioned, tmp_path
):
    pages = [backhand(questioned[n][0], tmp_path / f"{n}.png", 40) for n in ("letter", "stranger")]
    case, text = reported(demo_collection, pages)
    first = case.current_search("Q2").result.candidates[0]
    assert first.observations and not first.stands_out
    assert text.count("further back than") == 1 and "Q1 with Writer 07: The writing leans" in text
    assert set(re.findall(r"Writer \d\d", text)) == {"Writer 07"}


def test_exemplars_that_could_not_be_checked_have_not_passed(
    reported, questioned, demo_pages, tmp_path
):
    words = [one_word(demo_pages[f"Writer 0{n}"][0], tmp_path / f"{n}.png") for n in (2, 4)]
    suspects = {"Ann": words, "Bob": demo_pages["Writer 07"]}
    case, text = reported(None, [questioned["letter"][0]], suspects)
    assert "The exemplars of Ann (K1) could not be checked against one another" in text
    assert f"The exemplars of K2 were compared with one another, and {PASSED}" in text
    check = case.current_check(case.suspect("K1"))
    assert check.summary(case).outcome == "K1.1 and K1.2 could not be checked"
    assert api.verify_case(tmp_path / "a.widcase").ok


def test_a_check_that_is_recorded_as_passed_and_was_not_made_is_found_out():
    class Bench:
        def agreement(self, pages):
            return api.Agreement(unchecked=(1,))

    check = ExemplarCheck((), (), "")
    assert check.differences(Bench()) == [
        "the unchecked ones are recorded as [] and come out as [2]"
    ]
    assert replace(check, unchecked=(1,)).differences(Bench()) == []


def test_a_strangers_signature_among_ten_is_never_passed(reported, shared, tmp_path):
    pages, own = shared / "handwriting" / "cvl-six" / "pages", []
    for number in (1, 2, 3):
        with Image.open(path := pages / f"0003_{number}.jpg") as page:
            width, third = page.width, page.height // 3
        boxes = [(n * third, 0, (n + 1) * third, width) for n in range(3)]
        own += [cut_out(path, box, tmp_path / f"{number}-{box[0]}.png") for box in boxes]
    signatures = sorted((shared / "handwriting" / "signatures" / "pages").iterdir())[:4]
    samples = [api.prepare(api.read_page(path)) for path in own]
    found = [api.check_samples([*samples, api.prepare(api.read_page(s))]) for s in signatures]
    assert all(9 in (*one.odd, *one.unchecked) for one in found)

    _, text = reported(None, [pages / "0003_4.jpg"], {"Ann": [*own, signatures[0]]})
    assert PASSED not in text
    assert re.search(r"K1\.10 (could not be checked|may not be by the same writer)", text)


def test_a_sound_collection_is_said_to_be_so_only_of_the_pages_that_were_checked(
    reported, own_collection, questioned
):
    api.enrol(own_collection, [api.Entry(questioned["stranger"][0], "Lone")])
    _, text = reported(own_collection, [questioned["letter"][0]])
    assert "Of 60 pages that were checked in the collection, none looked mislabelled" in text
    assert "1 of the collection’s 61 pages could not be checked" in text


@pytest.mark.parametrize(
    ("misfiled", "said"),
    [("Writer 03", "This does not concern Writer 07."), ("Writer 07", "this concerns Writer 07.")],
)
def test_doubtful_labels_are_counted_and_no_bystander_is_named(
    reported, population, questioned, misfiled, said
):
    page = population.pages(population.writer_named(misfiled).id)[0]
    api.reassign_pages(population, [page.id], "Writer 12")
    _, text = reported(population, [questioned["letter"][0]])
    assert "the collection held, uncorrected, 1 page that looked mislabelled." in text
    assert said in text
    assert set(re.findall(r"Writer \d\d", text)) == {"Writer 07"}


def test_a_stray_by_nobody_in_the_collection_is_counted_too(reported, own_collection, questioned):
    enrolment = api.enrol(own_collection, [api.Entry(questioned["stranger"][0], "Writer 02")])
    assert enrolment.strays and not api.validate(own_collection).doubtful_pages
    _, text = reported(own_collection, [questioned["letter"][0]])
    assert "uncorrected, 1 page that looked mislabelled. This does not concern Writer 07." in text


def test_a_series_links_have_their_working_which_verify_checks(reported, demo_pages, tmp_path):
    pages = [*demo_pages["Writer 01"][:2], demo_pages["Writer 02"][0]]
    sources = {f"Q{n}": api.prepare(api.read_page(path)) for n, path in enumerate(pages, 1)}

    def grouped(case):
        held = {item.source: sources[item.id] for item in case.items}
        items = {item.id: item.source for item in case.items}
        return case.with_studies(series_of(None, items, held.get, api.Job()))

    case, text = reported(None, pages, edit=grouped)
    (run,) = case.all_of(SeriesRun)
    annex = text[text.index(". The working of each ratio") :]
    assert "Q1 linked with Q2" in annex and feature_text(run.pairs[0].working, "likeness") in annex
    bench = SimpleNamespace(series=lambda pages, basis: run)
    assert not run.differences(bench)
    assert replace(run, links=(replace(run.links[0], working=None),)).differences(bench)
    assert replace(run, links=()).differences(bench)


def test_the_limits_say_what_the_exemplars_lack(reported, questioned, demo_pages):
    suspects = {"Ann": demo_pages["Writer 07"][:1], "Bob": demo_pages["Writer 02"]}

    def dated(case):
        case = api.describe_items(case, ["Q1"], "date", "2020")
        return api.describe_exemplars(case, ["K2.1"], "date", "1990")

    _, text = reported(None, [questioned["letter"][0]], suspects, dated)
    assert re.search(r"Exemplars of K1 \(amount\)\. About \d+ letters on 1 page", text)
    assert "Exemplars of K2 (dates). The exemplar nearest in date to Q1 is at least 29" in text
    assert "Exemplars of K2 (amount)" not in text and "under Exhibits" not in text
    assert "(forms)" not in text


def test_strangers_are_counted_only_against_a_ratio_that_favours_the_writer(population, samples):
    first, *others = api.search(population, samples["letter"]).candidates
    assert first.expected_by_chance < 1
    unsupported = [one for one in others if one.log10_lr is not None and one.log10_lr <= 0]
    assert unsupported and all(one.expected_by_chance is None for one in unsupported)
