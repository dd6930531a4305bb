"""Remakes resources/icon.png from icon.svg. The app's build derives the other forms from it."""

from pathlib import Path

from PySide6.QtCore import QSize
from PySide6.QtGui import QImageReader

RESOURCES = Path(__file__).parents[1] / "resources"

if __name__ == "__main__":
    reader = QImageReader(str(RESOURCES / "icon.svg"))
    reader.setScaledSize(QSize(512, 512))
    if not reader.read().save(str(RESOURCES / "icon.png")):
        raise SystemExit(f"The icon could not be made: {reader.errorString()}")
