"""Where the shipped data lies, in a wheel, an editable install and a frozen app alike."""

from importlib.resources import files
from pathlib import Path

RESOURCES = Path(str(files("writerid_resources")))
