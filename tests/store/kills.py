"""Kills a busy program at random moments, and checks what it leaves.

    python -m tests.store.kills 200

The program enrols real demo pages, edits, erases, searches and saves a case, and prints each
step once it is done. Whatever it has printed must be there afterwards, and all must verify.
"""

import itertools
import json
import random
import subprocess
import sys
import tempfile
import time
from collections import Counter
from dataclasses import replace
from pathlib import Path

from PIL import Image

from writerid_gui.casework.case import Case
from writerid_gui.resources import RESOURCES
from writerid_gui.store.case_file import CaseFile
from writerid_gui.store.collection import Collection
from writerid_gui.store.erasure import erase_writer
from writerid_gui.store.files import sha256
from writerid_gui.workflows.custody import editing
from writerid_gui.workflows.custody.integrity import verify_collection
from writerid_gui.workflows.enrolment.entries import Entry

DEMO = sorted((RESOURCES / "demo" / "known").glob("*/*.png"))
MOST_WRITERS = 4
WORK = ("enrolment", "editing", "saving", "erasure")


def say(*words):
    print(json.dumps(words), flush=True)


def unique_page(folder, number):
    path = folder / f"{number}.png"
    if not path.exists():
        with Image.open(DEMO[number % len(DEMO)]) as page:
            piece = page.crop((0, 0, page.width - number // len(DEMO), page.height // 2))
            piece.save(folder / "next.png", dpi=(300, 300), compress_level=1)
        (folder / "next.png").rename(path)
    return path


def work(folder, first):
    """The program that is killed."""
    from writerid_gui.engine.methods import warm_up
    from writerid_gui.workflows.cases import casework
    from writerid_gui.workflows.enrolment.enrol import enrol

    warm_up()
    collection, case_file = Collection.open(folder / "collection"), CaseFile.open(folder / "case")
    say("ready")
    for step in itertools.count(first):
        paths = [unique_page(folder, 2 * step + n) for n in range(2)]
        say("doing", "enrolment", step)
        outcome = enrol(collection, [Entry(path, f"Writer {step}") for path in paths])
        assert not outcome.skipped, outcome.skipped
        say("enrolled", step)

        say("doing", "editing", step)
        page_ids = [page.id for page in collection.pages(limit=2)]
        for _ in range(5):
            editing.undo(collection, editing.describe_pages(collection, page_ids, document="x"))
            editing.describe_pages(collection, page_ids, date=str(step))
        say("revision", collection.revision)

        while collection.count_writers() > MOST_WRITERS:
            oldest = min(collection.writers(), key=lambda writer: writer.id)
            say("erasing", int(oldest.name.split()[1]))
            say("doing", "erasure", step)
            erase_writer(collection, oldest.id)
            say("erased", int(oldest.name.split()[1]))

        say("doing", "saving", step)
        case = casework.add_items(case_file, case_file.case, paths[0])
        for number in range(20):
            case_file.save(case := replace(case, notes=str(number) * 20_000))
        case_file.issue(
            replace(case, items=case.items[-3:], log=(), notes=""), b"%d" % step, "", ""
        )
        say("issued", len(case_file.case.reports))


def check(folder, told):
    def numbers(word):
        return {line[1] for line in told if line[0] == word}

    assert verify_collection(folder / "collection").problems == []
    with Collection.open(folder / "collection") as collection:
        pages = collection.pages(withdrawn=None)
        assert len({page.sha256 for page in pages}) == len(pages)
        per_writer = Counter(page.writer for page in pages)
        assert all(per_writer[f"Writer {n}"] == 2 for n in numbers("enrolled") - numbers("erasing"))
        assert not any(per_writer[f"Writer {n}"] for n in numbers("erased"))
        for step in numbers("erasing"):
            digest = sha256(unique_page(folder, 2 * step).read_bytes())
            assert collection.originals.path(digest).exists() == bool(per_writer[f"Writer {step}"])
        assert collection.revision >= max(numbers("revision"), default=0)
    with CaseFile.open(folder / "case") as case_file:
        assert len(case_file.case.reports) >= max(numbers("issued"), default=0)
        assert all(case_file.issued(report.amendment) for report in case_file.case.reports)
        assert all(case_file.original(page.sha256) for page in case_file.case.pages())


def kill_repeatedly(folder, times, seed=0):
    """Gives how many kills fell in each kind of work. An interrupted enrolment is repeated."""
    Collection.create(folder / "collection").close()
    CaseFile.create(folder / "case", Case()).close()
    chance, told, during = random.Random(seed), [], Counter()
    lasts = {}
    for target in itertools.islice(itertools.cycle(WORK), times):
        first = 1 + max((line[1] for line in told if line[0] == "enrolled"), default=-1)
        command = [sys.executable, "-m", "tests.store.kills", "--work", folder, str(first)]
        with subprocess.Popen(
            command, stdout=subprocess.PIPE, cwd=Path(__file__).parents[2]
        ) as child:
            started = None
            for line in map(json.loads, child.stdout):
                told.append(line)
                if started and target not in lasts:
                    lasts[target] = time.monotonic() - started
                if line[:2] == ["doing", target]:
                    if target in lasts:  # the first time round only shows how long it takes
                        time.sleep(chance.uniform(0, lasts[target]))
                        break
                    started = time.monotonic()
            else:
                raise AssertionError("The program stopped by itself.")
            child.kill()
            told += [json.loads(line) for line in child.stdout if line.endswith(b"\n")]
        during[next(line[1] for line in reversed(told) if line[0] == "doing")] += 1
        check(folder, told)
    return during


if __name__ == "__main__":
    if sys.argv[1] == "--work":
        work(Path(sys.argv[2]), int(sys.argv[3]))
    with tempfile.TemporaryDirectory() as scratch:
        print("All verified. Kills during:", dict(kill_repeatedly(Path(scratch), int(sys.argv[1]))))
