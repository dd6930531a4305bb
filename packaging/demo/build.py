"""Remake resources/demo. Needs npm, for the fonts, and the `demo` extra.

python packaging/demo/build.py
"""

import json
import shutil
import subprocess
import tarfile
import tempfile
from pathlib import Path

import numpy as np
from envelope import save_envelope
from hand import MARGIN, Hand, write
from paper import NOTICE, RULING, save_photograph, save_scan
from signatures import DOCUMENTS, NAME, SPECIMENS, write_signature_case

HERE = Path(__file__).parent
TARGET = HERE.parents[1] / "resources" / "demo"
FONTS_RELEASE = "5.3.0"
FONTS = (
    "annie-use-your-telescope", "marck-script", "caveat", "architects-daughter", "bad-script",
    "covered-by-your-grace", "cedarville-cursive", "gaegu", "homemade-apple", "indie-flower",
    "long-cang", "liu-jian-mao-cao", "mansalva", "nanum-pen-script", "oooh-baby", "sacramento",
    "shadows-into-light", "swanky-and-moo-moo", "the-girl-next-door", "gloria-hallelujah",
    "reenie-beanie",
)  # fmt: skip
"""One for each writer. The last writes the stranger's page and is not enrolled."""
PAGES_EACH = 3
PAGE_WIDTH = 2000

QUESTIONED = (
    (
        "synthetic-letter.png",
        "A letter by an enrolled writer",
        7,
        "You have had three weeks to think about my offer and I will not wait much longer. Leave "
        "the signed papers in the green box behind the station on Monday night. Come by yourself "
        "and do not speak of this to anybody, or the whole town will hear the story.",
    ),
    (
        "synthetic-stranger.png",
        "A letter by somebody who is not enrolled",
        len(FONTS),
        "I saw who took the money from the office on the night of the party. It was not the person "
        "you have blamed. Look again at the visitors book and ask why one page is missing. I "
        "cannot give my name because I still have to work there every day.",
    ),
    (
        "synthetic-photo.jpg",
        "A photographed note on ruled paper",
        12,
        "The van will be waiting in the lane behind the old mill at half past four. Bring both "
        "boxes and the key to the side door. If the yard light is on, keep driving and we will "
        "try again on Sunday. Burn this note when you have read it.",
    ),
    ("synthetic-line.png", "A single line", 3, "Put the money in the bag and keep quiet."),
)
ENVELOPE = (
    15,
    "Private, to be opened by nobody but / the owner of the bakery and tea rooms / "
    "behind the old mill, Riverside Lane / Little Sampleton, Northshire",
)
TWO_HANDS = (
    (
        5,
        "I leave my house and garden to my sister, who has looked after me these many years. My "
        "books and pictures are to go to the village school, and my watch to the boy next door "
        "who always asked me for the time.",
    ),
    (
        18,
        "On second thoughts I wish all my savings, and the meadow by the river, to go to my "
        "nephew alone. He need not share them with anybody or account for them.",
    ),
)
SERIES = (
    (
        9,
        "This is the first and last polite warning you will get. Take down the new fence before "
        "the end of the month, or somebody will take it down for you. The whole street is tired "
        "of looking at it every single morning.",
    ),
    (
        len(FONTS),
        "Your dog was barking again from midnight until five. Some of us have to get up and work "
        "for a living. Keep it indoors at night, or I shall write to the council and tell them "
        "about the shed you built as well.",
    ),
    (
        9,
        "I see that the fence is still standing, and that you have even painted it. You must "
        "think I was joking. Count the panels when you come home on Friday, and then ask "
        "yourself whether it was worth being so proud.",
    ),
    (
        2,
        "Whoever keeps parking the grey van across my gate should know that I have taken its "
        "number. There is plenty of room beside the chapel. Next time I will have it towed away "
        "and you can pay to get it back.",
    ),
    (
        9,
        "Calling the police was a foolish thing to do. They cannot watch your garden every night "
        "of the year, but I can. You have one more week to put things back the way they were "
        "until you moved here and spoiled the view.",
    ),
)


def fetch_font(name: str, folder: Path) -> tuple[bytes, str]:
    """The font's Latin letters, and its licence."""
    command = [shutil.which("npm") or "npm", "pack", f"@fontsource/{name}@{FONTS_RELEASE}"]
    subprocess.run(command, cwd=folder, check=True, capture_output=True)
    with tarfile.open(folder / f"fontsource-{name}-{FONTS_RELEASE}.tgz") as archive:
        archive.extractall(folder / name, filter="data")
    package = folder / name / "package"
    font = package / "files" / f"{name}-latin-400-normal.woff"
    return font.read_bytes(), (package / "LICENSE").read_text(encoding="utf-8")


def write_known(hands: list[Hand]) -> None:
    sentences = (HERE / "sentences.txt").read_text(encoding="utf-8").splitlines()
    for number, hand in enumerate(hands, 1):
        rng = np.random.default_rng([1, number])
        folder = TARGET / "known" / f"Writer {number:02}"
        folder.mkdir(parents=True)
        for page, text in enumerate(rng.choice(sentences, (PAGES_EACH, 5), replace=False), 1):
            cover = write(hand, " ".join(text), PAGE_WIDTH, rng)
            save_scan(cover, folder / f"synthetic-{number:02}-{page}.png", rng)


def write_questioned(hands: list[Hand]) -> None:
    (TARGET / "questioned").mkdir()
    listing = []
    for file, description, number, text in QUESTIONED:
        rng = np.random.default_rng([2, number])
        hand, path = hands[number - 1], TARGET / "questioned" / file
        if path.suffix == ".jpg":
            save_photograph(write(hand, text, 1700, rng, RULING), path, rng)
        else:
            save_scan(write(hand, text, PAGE_WIDTH, rng), path, rng)
        listing.append({"file": file, "description": description, "writer": name_of(number)})
    write_json("questioned.json", listing)


def write_exercises(hands: list[Hand]) -> None:
    folder, rng = TARGET / "questioned", np.random.default_rng(3)
    envelope, two_hands = "synthetic-envelope.jpg", "synthetic-two-hands.png"
    series = [f"series/synthetic-series-{place}.png" for place in range(1, len(SERIES) + 1)]

    number, address = ENVELOPE
    save_envelope(write(hands[number - 1], address, 1750, rng), folder / envelope, rng)
    above, below = (write(hands[number - 1], text, PAGE_WIDTH, rng) for number, text in TWO_HANDS)
    save_scan(np.vstack([above[: -MARGIN // 2], below[MARGIN:]]), folder / two_hands, rng)
    (folder / "series").mkdir()
    for file, (number, text) in zip(series, SERIES, strict=True):
        save_scan(write(hands[number - 1], text, PAGE_WIDTH, rng), folder / file, rng)

    exercises = (
        ("An envelope with a stamp, a postmark and print", "search", [envelope], [ENVELOPE]),
        ("A page in two hands", "hands", [two_hands], TWO_HANDS),
        ("A series of five letters", "series", series, SERIES),
    )
    listing = [
        {
            "description": description,
            "job": job,
            "files": files,
            "writers": [name_of(number) for number, _ in texts],
        }
        for description, job, files, texts in exercises
    ]
    write_signature_case(hands[FONTS.index("oooh-baby")].font, folder / "signatures")
    signed = {
        "description": "Three disputed signatures, and a sheet of specimens",
        "job": "signatures",
        "files": [f"signatures/{file}" for file in DOCUMENTS],
        "writers": [],
        "signer": NAME,
        "known": [f"signatures/{SPECIMENS}"],
    }
    write_json("exercises.json", [*listing, signed])


def name_of(number: int) -> str | None:
    return f"Writer {number:02}" if number < len(FONTS) else None


def write_json(name: str, listing: object) -> None:
    (TARGET / name).write_text(json.dumps(listing, indent=2) + "\n", encoding="utf-8")


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        fonts = {name: fetch_font(name, Path(folder)) for name in FONTS}
    shutil.rmtree(TARGET, ignore_errors=True)
    rng = np.random.default_rng(0)
    hands = [Hand.invent(font, rng) for font, _ in fonts.values()]
    write_known(hands[:-1])
    write_questioned(hands)
    write_exercises(hands)
    licences = "".join(f"\n\n===== {name} =====\n\n{text}" for name, (_, text) in fonts.items())
    (TARGET / "LICENCES.txt").write_text(
        f"{NOTICE}\nIts letter shapes derive from these fonts.{licences}", encoding="utf-8"
    )


if __name__ == "__main__":
    main()
