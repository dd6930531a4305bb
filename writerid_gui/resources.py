"""Where the shipped data lies, in a wheel, an editable install and a frozen app alike."""

import hashlib
from importlib.resources import files
from pathlib import Path
from zipfile import ZipFile

import numpy as np

from writerid_gui.arrays import Floats

RESOURCES = Path(str(files("writerid_resources")))


def learned(name: str, folder: Path = RESOURCES) -> dict[str, Floats]:
    """The arrays of one part of a model. resources/model/README.md says how each is built."""
    with np.load(folder / "model" / f"{name}.npz") as arrays:
        return dict(arrays)


def digest(folder: Path, *patterns: str) -> str:
    """A short hash of the files that match, to name their version by."""
    matching = sorted(file for pattern in patterns for file in folder.glob(pattern))
    return hashlib.sha256(b"".join(map(_identity, matching))).hexdigest()[:8]


def _identity(file: Path) -> bytes:
    """An archive lists its arrays' checksums, which spares reading megabytes at every start."""
    if file.suffix != ".npz":
        return file.read_bytes()
    with ZipFile(file) as archive:
        return repr([(member.filename, member.CRC) for member in archive.infolist()]).encode()
