"""Remakes docs/images by working a demo case: `python packaging/screenshots.py`."""

import os
import shutil
import sys
import tempfile
from pathlib import Path

from PIL import Image, ImageQt
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication

ROOT = Path(__file__).resolve().parents[1]
sys.path.insert(0, str(ROOT))

from chart_picture import chart_the_letter  # noqa: E402

from tests.gui.driver import Driver, spin  # noqa: E402
from writerid_gui.casework.describing import set_detail, set_opinion  # noqa: E402
from writerid_gui.store.case_file import CaseFile  # noqa: E402
from writerid_gui.workflows.enrolment.demo import QUESTIONED, examples  # noqa: E402

IMAGES = ROOT / "docs" / "images"
LETTER, STRANGER, PHOTO, _, ENVELOPE = (one.paths[0] for one in examples() if one.job == "search")


def in_256_colours(picture: Image.Image) -> Image.Image:
    """The commonest colours are kept as they are; an octree alone merges the near-whites."""
    counts = sorted(picture.getcolors(picture.width * picture.height), reverse=True)
    flat = [value for _, colour in counts[:32] for value in colour]
    palette = picture.quantize(224, Image.Quantize.FASTOCTREE)
    palette.putpalette(flat + palette.getpalette()[: 3 * 224])
    return picture.quantize(palette=palette, dither=Image.Dither.NONE)


def shoot(driver: Driver, name: str) -> None:
    driver.settle()
    spin(400)
    driver.window.status.say("")
    picture = ImageQt.fromqpixmap(driver.window.grab()).convert("RGB")
    in_256_colours(picture).save(IMAGES / f"{name}.png", optimize=True)


def begin(driver: Driver, job: str) -> None:
    driver.menu("start")
    driver.click(job)


def conclude(driver: Driver, term: str, reasons: str) -> None:
    driver.choose(driver.field("Conclusion"), term)
    driver.type(driver.field("Reasons"), reasons)


def weigh_suspects(driver: Driver, folder: Path) -> None:
    known = QUESTIONED.parent / "known"
    begin(driver, "Compare suspects")
    driver.drop(LETTER, PHOTO, STRANGER)
    sections = driver.tab("items").sections
    for name, writer in (("Suspect A", "07"), ("Suspect B", "12"), ("Suspect C", "16")):
        driver.drop(shutil.copytree(known / f"Writer {writer}", folder / name))
    driver.drop(next((known / "Writer 04").iterdir()), on=sections["K1"].title)
    driver.click_row(sections["K1"].sheet, 3)
    shoot(driver, "items")
    driver.click("Remove K1")
    driver.click("Conclude")
    copy, table = folder / "blind.widcase", driver.tab("opinions").table.table
    mine = "Strong probability", "Elimination", "Probably did not"
    for column, term in reversed(list(enumerate(mine, 1))):
        driver.click_row(table, 0, column)
        conclude(driver, term, "Slant, joins and proportions.")
    for name, answer in {"Original or copy": "Copy", "Natural": "Nat", "Enough": "Enough"}.items():
        driver.choose(driver.field(name), answer)
    driver.choose(driver.field("Comparable"), "Comparable")
    driver.type(driver.field("Limitations"), "Only a scan was examined.")
    driver.workspace.setFocus()
    shoot(driver, "table")
    driver.model.apply(set_detail, "examiner", "Examiner A")
    driver.tab("review")
    driver.click("Export the images")
    driver.pick(copy)
    with CaseFile.open(copy) as file:
        case = set_detail(file.case, "examiner", "Examiner B")
        theirs = {
            "K1": ("Probable", "Too few capitals are in common for more."),
            "K2": (mine[1], ""),
            "K3": (mine[2], ""),
        }
        for suspect, (term, reasons) in theirs.items():
            case = set_opinion(case, "Q1", suspect, conclusion=term, reasons=reasons)
        file.save(case)
    driver.click("Merge the review")
    driver.pick(copy)
    assert driver.model.case.reviews, driver.notice
    driver.window.notice.hide()
    shoot(driver, "review")


def study_items(driver: Driver) -> None:
    driver.menu("new_case")
    driver.click("A series")
    driver.click("Group the items")
    shoot(driver, "series")
    driver.menu("new_case")
    driver.click("A page in two hands")
    shoot(driver, "hands")
    driver.menu("new_case")
    driver.click("Three disputed signatures")
    shoot(driver, "signatures")


def work_a_case(driver: Driver) -> None:
    driver.menu("light")
    driver.click("Open the demo")
    driver.drop(LETTER)
    shoot(driver, "candidates")
    driver.click("Heat map")
    shoot(driver, "workbench")
    driver.menu("new_case")
    driver.drop(STRANGER)
    shoot(driver, "stranger")
    driver.drop(ENVELOPE)
    driver.click("Suitability")
    shoot(driver, "prepare")


def validate(driver: Driver) -> None:
    driver.menu("dark")
    driver.menu("error_rates")
    shoot(driver, "validation")
    driver.menu("light")


def main() -> None:
    IMAGES.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as home:
        os.environ.update(WRITERID_HOME=home, LOGNAME="examiner")
        app = QApplication(["screenshots", "-platform", "offscreen"])
        app.setAttribute(Qt.ApplicationAttribute.AA_DontUseNativeDialogs)
        driver = Driver()
        work_a_case(driver)
        study_items(driver)
        driver.menu("new_case")
        chart_the_letter(driver, LETTER)
        shoot(driver, "chart")
        validate(driver)
        weigh_suspects(driver, Path(home, "exhibits"))
        driver.close()
        app.quit()


if __name__ == "__main__":
    main()
