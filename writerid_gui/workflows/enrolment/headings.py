"""Which column of a labels file is which."""

import re
from pathlib import Path

from writerid_gui.errors import WriterIdError

# What else each column may be headed, without capitals, spaces or punctuation.
HEADINGS = {
    "file": "(file|image|scan)(file)?(name|path)?s?|path",
    "writer": "(writer|author|scribe|person|subject)(id|name|no|number|code)?s?",
    "page": "page(no|number)?",
    "document": "(source)?doc(ument)?(id|name)?",
    "date": "date(written)?",
    "script": "script",
    "style": "(writing)?style",
    "acquisition": "acquisition",
}
_REQUIRED = ("file", "writer")


def bare(heading: str) -> str:
    """The heading without capitals, spaces or punctuation."""
    return re.sub(r"[\W_]", "", heading).lower()


def is_header(cells: list[str]) -> bool:
    """Whether these cells head both a file's and a writer's column."""
    return all(_places(cells, name) for name in _REQUIRED)


def find_columns(path: Path, header: list[str]) -> dict[str, int]:
    """The place of each column that is there. Of two for one detail, the first is read."""
    columns = {}
    for name in HEADINGS:
        places = _places(header, name)
        if len(places) > 1 and name in _REQUIRED:
            raise WriterIdError(
                f"{path} has two columns that could be the {name}: {header[places[0]]} and "
                f"{header[places[1]]}. Head just the right one “{name}”."
            )
        if places:
            columns[name] = places[0]
    return columns


def _places(header: list[str], name: str) -> list[int]:
    """The column's own name wins over any other that it goes by."""
    headings = list(enumerate(header))
    return (
        [place for place, heading in headings if heading.lower() == name]
        or [place for place, heading in headings if bare(heading) == name]
        or [place for place, heading in headings if re.fullmatch(HEADINGS[name], bare(heading))]
    )
