"""Every feature through the API, from its files: a first call, a second, and ten times as much.

python -m tests.benchmarks.calls DATA KNOWN [WORD...]
"""

import time
from contextlib import contextmanager

from tests.benchmarks.workload import WORD, parser_for, workload
from writerid_gui import api
from writerid_gui.jobs import in_parallel


def sample(path):
    return api.prepare(api.read_page(path))


def samples(paths):
    return list(in_parallel(sample, paths))


@contextmanager
def case_of(collection, items, exemplars=()):
    with api.CaseFile.create(None, api.new_case(collection)) as file:
        case = file.case
        for path in items:
            case = api.add_items(file, case, path)
        yield file, api.add_suspect(file, case, "Suspect", exemplars) if exemplars else case


def search(load, collection, times):
    """1 stranger's page"""
    for page in samples(load.strangers[:times]):
        api.search(collection, page)


def explain(load, collection, times):
    """1 candidate of a search"""
    letter = sample(load.paragraphs[0])
    result = api.search(collection, letter)
    for one in result.candidates[:times]:
        api.explain(collection, letter, result, one, api.known_sample(collection, one.page_ids[0]))


def compare(load, collection, times):
    """3 exemplars"""
    letter, *exemplars = samples(load.paragraphs[: 1 + 3 * times])
    api.compare(collection, letter, exemplars)


def exemplars(load, _, times):
    """3 exemplars"""
    with case_of(None, load.paragraphs[:1], load.paragraphs[1 : 1 + 3 * times]) as (file, case):
        api.assess_exemplars(None, file, case)


def series(load, _, times):
    """5 paragraphs"""
    api.group(None, samples(load.paragraphs[: 5 * times]))


def hands(load, _, times):
    """1 will"""
    for will in samples(load.pages("wills")[:times]):
        api.tell_hands(None, will)


def find(load, _, times):
    """3 paragraphs"""
    pages = list(in_parallel(api.index_words, samples(load.paragraphs[: 3 * times])))
    api.find(pages[0], WORD, pages)


def measure(load, _, times):
    """1 page"""
    for page in samples(load.strangers[:times]):
        api.measure(page.handwriting)


def signatures(load, _, times):
    """1 against 12"""
    questioned, known = (
        [api.find_signatures(api.read_page(path)) for path in paths]
        for paths in load.signatures(times)
    )
    checked = api.known_signatures({str(number): one for number, one in enumerate(known)})
    for one in questioned:
        api.weigh_signature(one, checked)


def entries(load, _, times):
    """1 page"""
    with case_of(None, load.strangers[:times]) as (file, case):
        for item in case.items:
            api.examine_entries(api.CaseReader(file, None), case, item.id, "rows")


def report(load, collection, times):
    """1 searched item"""
    with case_of(collection, [load.paragraphs[0], *load.strangers][:times]) as (file, case):
        case = api.fill_table(collection, file, case)
        api.write_draft(collection, file, case, load.folder / "draft.pdf")


FEATURES = (
    *(search, explain, compare, exemplars, series, hands),
    *(find, measure, signatures, entries, report),
)


def timed(feature, *arguments):
    clock, cpu = time.perf_counter(), time.process_time()
    feature(*arguments)
    return f"{time.perf_counter() - clock:.2f} s ({time.process_time() - cpu:.2f})"


def main():
    arguments = parser_for(__doc__).parse_args()
    with workload(arguments) as load, api.Collection.open(load.known) as collection:
        print("| Feature | First (CPU) | Second | Ten times as much |")
        for feature in FEATURES:
            if load.wants(feature.__name__):
                taken = " | ".join(timed(feature, load, collection, times) for times in (1, 1, 10))
                print(f"| {feature.__name__}: {feature.__doc__} | {taken} |", flush=True)


if __name__ == "__main__":
    main()
