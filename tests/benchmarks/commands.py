"""Every command as a program of its own, on a usual amount and ten times as much. Not on Windows.

python -m tests.benchmarks.commands DATA KNOWN [WORD...]
"""

from tests.benchmarks.workload import TIMES, WORD, enrolling, parser_for, say_timed, workload


def searching(load):
    known, (letter, *enrolled) = load.known, load.paragraphs
    yield "search a paragraph", 3 * [("search", known, letter)]
    yield "search an enrolled page", [("search", known, enrolled[8])]
    yield "search a stranger's page", [("search", known, load.strangers[0])]
    yield "search one line", [("search", known, load.pages("arabic-lines")[0])]
    yield "search a will", [("search", known, load.pages("wills")[0])]
    yield "search 30 strangers' pages", [("search", known, *load.strangers[:30])]
    yield "compare an enrolled suspect", [("compare", known, letter, *enrolled[:3])]
    yield "compare with no collection", [("compare", "built-in", letter, *enrolled[:3])]
    for which in ("first", "second"):
        yield f"{which} report", [("report", known, letter, "-o", load.folder / f"{which}.pdf")]
    yield "evaluate", [("evaluate", known, "--protocol", "one-known-page")]


def examining(load, times):
    paragraphs, case = load.paragraphs, load.folder / f"{times}.widcase"
    items, suspects = paragraphs[::4][: 2 * times], paragraphs[1::4][: 2 * times]
    named = [one for path in suspects for one in ("--suspect", path)]
    table = "table", "built-in", *items, *named, "--save-case", case
    yield f"case: table of {2 * times} by {2 * times}", [table]
    yield f"case: exemplars of {2 * times}", [("exemplars", case)]
    yield f"case: report of {2 * times}", [("report", case, "-o", case.with_suffix(".pdf"))]
    yield f"case: verify {2 * times}", [("verify", case)]
    yield f"group {10 * times} pages", [("group", *paragraphs[: 10 * times])]
    yield f"hands of {times}", [("hands", *load.pages("wills")[:times])]
    top, left, bottom, right = WORD
    region = "--region", f"{left},{top},{right - left},{bottom - top}"
    yield f"find in {3 * times} pages", [("find", paragraphs[0], *paragraphs[: 3 * times], *region)]
    questioned, known = load.signatures(times)
    yield f"signature, {times} against 12", [("signature", *questioned, "--known", *known)]
    page, name = (paragraphs[0], "a paragraph") if times == 1 else (load.a4(0, 600), "an A4 page")
    yield f"entries of {name}", [("entries", page, "--by", "rows")]


def keeping(load):
    known, new, labels = load.known, load.folder / "new", load.folder / "new.csv"
    yield "enrol 400 paragraphs", [enrolling(new, load.labelled("latin-greek"), labels)]
    yield "verify", [("verify", known)]
    yield "list", [("list", known)]
    yield "enrol one more page", [("enrol", known, load.strangers[0], "--writer", "Newcomer")]
    yield "withdraw a page", [("withdraw", known, 300)]
    yield "search after you withdraw it", [("search", known, load.paragraphs[0])]


def main():
    with workload(parser_for(__doc__).parse_args()) as load:
        for rows in (searching(load), *(examining(load, times) for times in TIMES), keeping(load)):
            for name, commands in rows:
                if load.wants(name):
                    say_timed(name, commands)


if __name__ == "__main__":
    main()
