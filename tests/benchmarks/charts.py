"""Finding words, measuring and overlaying, on real scans.

python -m tests.benchmarks.charts DATA [speed] [across] [pairs] [measure] [overlay]
"""

import argparse
import itertools
import time
from collections import defaultdict
from pathlib import Path

import cv2
import numpy as np
from PIL import Image

from tests.benchmarks.accuracy import rows_of
from tests.benchmarks.words import read_words, texts_at, transcribed
from tests.matching import forging
from writerid_gui.engine.samples import prepare
from writerid_gui.errors import NoHandwritingError
from writerid_gui.explain import overlay
from writerid_gui.explain.finding.recurring import recurring_forms
from writerid_gui.explain.finding.search import SearchablePages
from writerid_gui.explain.measuring import measure
from writerid_gui.jobs import Job
from writerid_gui.scans import Page, read_page
from writerid_gui.workflows.find import find, index_words

LENGTHS = ("ascenders", "descenders", "width", "word_spacing", "line_spacing")


def speed(sets):
    files = sorted((sets / "washington" / "pages").iterdir())
    files += sorted((sets / "iam-words" / "pages").iterdir())[: 30 - len(files)]
    pages, indexing = [], 0.0
    for file in files:
        sample, start = prepare(read_page(file)), time.process_time()
        pages.append(index_words(sample))
        indexing += time.process_time() - start
    boxes = [word.box for word in pages[1].words()[::6]]
    find(pages[1], boxes[0], pages)
    times = []
    for box in boxes:
        start = time.process_time(), time.perf_counter()
        find(pages[1], box, pages)
        times.append((time.process_time() - start[0], time.perf_counter() - start[1]))
    (cpu, wall), (most_cpu, most_wall) = np.median(times, axis=0), np.max(times, axis=0)
    print(
        f"find in {len(pages)} pages, {len(boxes)} words: median {cpu:.3f} s of CPU time ", end=""
    )
    print(f"({wall:.3f} s elapsed), slowest {most_cpu:.3f} ({most_wall:.3f})")
    print(f"making a prepared page searchable: {indexing / len(pages):.3f} s of CPU time")


def across(sets):
    """Each example is looked for in all the pages of one other writer who also wrote that word."""
    writers, rng = transcribed(sets / "iam-words"), np.random.default_rng(0)
    vocabulary = {
        writer: {text for words in pages.values() for text, _ in words}
        for writer, pages in writers.items()
    }
    found = defaultdict(list)
    for writer, pages in writers.items():
        for page, words in pages.items():
            for text, box in words:
                others = [one for one in writers if one != writer and text in vocabulary[one]]
                if len(text) > 2 and others:
                    theirs = writers[rng.choice(others)]
                    hits = find(page, box, list(theirs), top=5) if page.span_in(box) else []
                    found[text].append(any(text in texts_at(h.box, theirs[h.page]) for h in hits))
    every = np.concatenate(list(found.values()))
    by_word = np.mean([np.mean(one) for one in found.values()])
    print(f"across writers: among the first five for {every.mean():.1%} of {len(every)} ", end="")
    print(f"examples ({by_word:.1%} with each of the {len(found)} words counted once)")


def pairs(sets):
    """Rows suggested for one page against two other writers, or its own writer and another."""
    writers = list(transcribed(sets / "iam-words").values())
    words = {page: listed for pages in writers for page, listed in pages.items()}
    right, rows = defaultdict(list), []
    for own, other in itertools.pairwise([*writers, writers[0]]):
        questioned, *known = own
        forms = recurring_forms(
            SearchablePages([questioned]),
            [SearchablePages(known), SearchablePages(list(other))],
            8,
            [],
            Job(),
        )
        rows.append(len(forms))
        for form in (form for form in forms if form.questioned[0].is_whole):
            meant = texts_at(form.questioned[0].box, words[questioned])
            for whose, cell in zip(("same", "another"), form.known, strict=True):
                texts = [texts_at(span.box, words[span.page]) for span in cell]
                right[whose] += [bool(meant & text) for text in texts if meant and text]
    for whose, judged in right.items():
        print(f"suggested words, {whose} writer: {np.mean(judged):.1%} of {len(judged)} are right")
    print(f"rows suggested, of 8 asked for: {np.mean(rows):.1f}")


def measured(pixels):
    """In degrees and pixels."""
    handwriting = prepare(Page(np.ascontiguousarray(pixels))).handwriting
    values = measure(handwriting).values
    return handwriting, values | {k: values[k] * values["height"] for k in LENGTHS if k in values}


def spaced(pixels, handwriting, across, down):
    """Each word moved further from the last, and each line; pixels go with the nearest stroke."""
    owners, moves = np.zeros(pixels.shape, np.int32), [(0, 0)]
    for number, line in enumerate(handwriting.lines):
        rise = np.tan(np.radians(handwriting.preparation.rotation))
        for place, word in enumerate(line.words):
            owners[tuple(handwriting.points[word.indices].astype(int).T)] = len(moves)
            moves.append((number * down + round(place * across * rise), place * across))
    distances, nearest = cv2.distanceTransformWithLabels(
        (owners == 0).view(np.uint8), cv2.DIST_L2, 3, labelType=cv2.DIST_LABEL_PIXEL
    )
    near = np.nonzero(distances < handwriting.preparation.letter_size / 4)
    shifts = np.array(moves)[np.r_[0, owners[owners > 0]][nearest[near]]]
    moved = np.transpose(near) + shifts - shifts.min(axis=0)
    out = np.full(moved.max(axis=0) + 50, np.median(pixels), np.uint8)
    out[tuple(moved.T)] = pixels[near]
    return out


def measurements(sets):
    errors = defaultdict(list)
    for name in ("iam", "latin-greek", "cvl", "arabic"):
        files = sorted((sets / name / "pages").iterdir())
        for number, file in enumerate(files[:: len(files) // 6][:6]):
            pixels = np.asarray(Image.open(file).convert("L"))
            pixels = np.pad(pixels, 60, constant_values=np.median(pixels))
            handwriting, before = measured(pixels)
            height, width = pixels.shape

            def compare(change, altered, expected, errors=errors):
                after = measured(altered)[1]
                for key, value in expected.items():
                    got = after.get(key, np.inf)
                    errors[change, key].append(
                        abs(got - value) if key == "slant" else 100 * abs(got / value - 1)
                    )

            shear = np.tan(np.radians((-15, -8, 10, 20)[number % 4]))
            leaning = np.array([(1, -shear, max(shear, 0) * height), (0, 1, 0)])
            size, paper = (round(width + abs(shear) * height), height), int(np.median(pixels))
            slant = np.degrees(np.arctan(np.tan(np.radians(before["slant"])) + shear))
            sheared = cv2.warpAffine(pixels, leaning, size, borderValue=paper)
            compare("shear", sheared, {"slant": slant, "height": before["height"]})
            zoom = (0.7, 1.3, 0.85)[number % 3]
            lengths = {key: zoom * before[key] for key in ("height", *LENGTHS) if key in before}
            scaled = cv2.resize(pixels, None, fx=zoom, fy=zoom, interpolation=cv2.INTER_AREA)
            compare("scale", scaled, lengths | {"slant": before["slant"]})
            wider = cv2.resize(pixels, None, fx=1.2, fy=1)
            compare("widen", wider, {"width": 1.2 * before["width"], "height": before["height"]})
            more = {key: round(0.4 * before[key]) for key in ("word_spacing", "line_spacing")}
            expected = {key: before[key] + extra for key, extra in more.items()}
            compare("space", spaced(pixels, handwriting, *more.values()), expected)
    for (change, key), missed in errors.items():
        limit, unit = (2, "°") if key == "slant" else (5, "%")
        within = f"{sum(error <= limit for error in missed)} of {len(missed)} within {limit}{unit}"
        print(
            f"{change:6}{key:13} median {np.median(missed):.1f}, most {max(missed):.1f}; {within}"
        )


def traced(pixels):
    try:
        handwriting = prepare(Page(pixels)).handwriting
    except NoHandwritingError:
        handwriting = None
    try:
        return overlay.tracing(pixels, (0, 0, *pixels.shape[:2]), handwriting)
    except NoHandwritingError:
        return None


def overlays(sets, signers=slice(None), each=7):
    folder, rng = sets / "signatures", np.random.default_rng(0)
    genuine = defaultdict(list)
    for row in rows_of(folder / "signatures.csv"):
        if row["role"] == "known":
            genuine[row["signer"]].append(folder / row["file"])
    found = defaultdict(list)
    for files in list(genuine.values())[signers]:
        images = [forging.read(file) for file in files[:each]]
        tracings = [traced(image) for image in images]
        kinds = {
            "two genuine signatures": list(itertools.combinations(tracings, 2)),
            "pasted copies": [
                (tracings[n], traced(forging.pasted_on_a_form(images[n], rng))) for n in range(4)
            ],
            "simulated tracings": [(tracings[4], traced(forging.retraced(images[4], rng)))],
        }
        for kind, listed in kinds.items():
            found[kind] += [overlay.align(*pair) if all(pair) else None for pair in listed]
    for kind, alignments in found.items():
        flagged = sum(bool(one and one.verdict == "too exact") for one in alignments)
        print(f"{kind}: {flagged} of {len(alignments)} flagged, {alignments.count(None)} unread")
    return found


def repeated_words(sets):
    """One writer's two goes at a word must not be taken for a copy."""
    flagged, writers = [], read_words(sets / "iam-words")
    for file, words in (page for pages in writers.values() for page in pages.items()):
        sample = prepare(read_page(file))
        for _, same in itertools.groupby(sorted(w for w in words if w[0]), lambda word: word[0]):
            for pair in itertools.pairwise(box for _, box in same):
                try:
                    both = [
                        overlay.tracing(sample.page.pixels, b, sample.handwriting) for b in pair
                    ]
                except NoHandwritingError:
                    continue
                flagged.append(overlay.align(*both).verdict == "too exact")
    print(f"one word written twice: {sum(flagged)} of {len(flagged)} flagged")


CHECKS = {
    "speed": [speed],
    "across": [across],
    "pairs": [pairs],
    "measure": [measurements],
    "overlay": [overlays, repeated_words],
}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sets", type=Path)
    parser.add_argument("checks", nargs="*")
    arguments = parser.parse_args()
    for name in arguments.checks or CHECKS:
        for check in CHECKS[name]:
            check(arguments.sets)
