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
from hand import Hand, write
from paper import NOTICE, RULING, save_photograph, save_scan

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
        writer = f"Writer {number:02}" if number < len(hands) else None
        listing.append({"file": file, "description": description, "writer": writer})
    (TARGET / "questioned.json").write_text(json.dumps(listing, indent=2) + "\n", encoding="utf-8")


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        fonts = {name: fetch_font(name, Path(folder)) for name in FONTS}
    shutil.rmtree(TARGET, ignore_errors=True)
    rng = np.random.default_rng(0)
    hands = [Hand.invent(font, rng) for font, _ in fonts.values()]
    write_known(hands[:-1])
    write_questioned(hands)
    licences = "".join(f"\n\n===== {name} =====\n\n{text}" for name, (_, text) in fonts.items())
    (TARGET / "LICENCES.txt").write_text(
        f"{NOTICE}\nIts letter shapes derive from these fonts.{licences}", encoding="utf-8"
    )


if __name__ == "__main__":
    main()
