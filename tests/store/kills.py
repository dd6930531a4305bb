"""Kills a busy program at random moments, and checks what it leaves.

    python -m tests.store.kills 200

The program enrols real demo pages, edits, erases, saves a case, issues reports and migrates cases
of format 1, and prints each step once it is done. Whatever it has printed must be there afterwards,
and all must verify.
"""

import itertools
import json
import os
import random
import shutil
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
WORK = ("enrolment", "editing", "saving", "erasure", "issuing", "migrating")
FORMAT_1 = Path(__file__).with_name("format-1") / "worked" / "17.widcase"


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
    from writerid_gui.workflows.cases import casework, reports
    from writerid_gui.workflows.enrolment.enrol import enrol

    warm_up()
    # Typesetting writes nothing, and would draw nearly every kill away from the steps that do.
    reports._case_pdf = lambda reader, case, edition, job: (f"%PDF-{edition.id}".encode(), [])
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
        case_file.save(case := replace(case, items=case.items[-3:], log=(), notes=""))

        say("doing", "issuing", step)
        for _ in range(3):
            out = folder / "reports" / f"{len(case.reports)}.pdf"
            case = reports.issue(None, case_file, case, out, authorised_by="A", reason="Again")
            say("issued", len(case.reports))

        for old in (copies := [folder / "old" / f"{step}-{n}" for n in range(3)]):
            shutil.copy(FORMAT_1, folder / "next").rename(old)
        say("doing", "migrating", step)
        for old in copies:
            with CaseFile.open(old) as migrating:
                migrating.save(replace(migrating.case, notes="Migrated"))
            say("migrated", old.name)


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
        frozen = [case_file.issued(report.amendment)[0] for report in case_file.case.reports]
        assert len(set(frozen)) == len(frozen)  # no id is used twice
        for pdf in folder.glob("reports/*.pdf"):
            assert pdf.read_bytes() == frozen[int(pdf.stem)]
    check_migrations(folder, numbers("migrated"))


def check_migrations(folder, acknowledged):
    with CaseFile.open(FORMAT_1, read_only=True) as original:
        before, files = original.case, original.digests()
    for path in [path for path in folder.glob("old/*") if not path.name.endswith("-journal")]:
        with CaseFile.open(path) as case_file:
            assert replace(case_file.case, notes=before.notes) == before
            assert case_file.case.notes == "Migrated" or path.name not in acknowledged
            assert all(map(case_file.original, files))
        for leftover in path.parent.glob(f"{path.name}*"):
            leftover.unlink()


def kill_repeatedly(folder, times, seed=0):
    """Gives how many kills fell in each kind of work. An interrupted enrolment is repeated."""
    Collection.create(folder / "collection").close()
    CaseFile.create(folder / "case", Case()).close()
    for name in ("reports", "old"):
        (folder / name).mkdir()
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
        os.environ["WRITERID_HOME"] = str(Path(scratch, "home"))
        print("All verified. Kills during:", dict(kill_repeatedly(Path(scratch), int(sys.argv[1]))))
