"""Remakes docs/images by working a demo case: `python packaging/screenshots.py`."""

import os
import sys
import tempfile
from pathlib import Path

from PIL import Image, ImageQt
from PySide6.QtWidgets import QApplication

ROOT = Path(__file__).resolve().parents[1]
sys.path.insert(0, str(ROOT))

from tests.gui.driver import Driver, spin  # noqa: E402
from writerid_gui.workflows.enrolment.demo import questioned_pages  # noqa: E402

IMAGES = ROOT / "docs" / "images"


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


def work_a_case(driver: Driver) -> None:
    letter, stranger, photo, _ = (page.path for page in questioned_pages())
    driver.menu("light")
    driver.click("Open the demo")
    driver.drop(letter)
    shoot(driver, "candidates")
    driver.click("Why")
    shoot(driver, "workbench")
    why = driver.item_view.reasons.card("why")
    driver.click_row(why.chart, 0)
    driver.click("Pin")
    driver.type(why.note, "Same form and joins")
    driver.item_view.setFocus()
    shoot(driver, "letterforms")
    driver.press("0")
    driver.click("Blocks")
    shoot(driver, "blocks")
    driver.click("Report")
    driver.type(driver.field("Case number"), "Demo 1")
    driver.type(driver.field("Examiner"), "Examiner A")
    driver.type(driver.field("Question"), "Who wrote the letter?")
    driver.choose(driver.field("Conclusion"), "Probable")
    driver.choose(driver.field("Concerning"), driver.exam.subject.name)
    driver.item_view.setFocus()
    shoot(driver, "report")
    driver.drop(stranger)
    shoot(driver, "stranger")
    driver.drop(photo)
    driver.click("Prepare")
    shoot(driver, "prepare")
    driver.menu("dark")
    driver.click("Validation")
    driver.click("Measure")
    driver.bench.screens.card("validation").tabs.setCurrentIndex(1)
    shoot(driver, "validation")


def main() -> None:
    IMAGES.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as home:
        os.environ["WRITERID_HOME"] = home
        app = QApplication(["screenshots", "-platform", "offscreen"])
        driver = Driver()
        work_a_case(driver)
        driver.close()
        app.quit()


if __name__ == "__main__":
    main()
