"""Take an infrared or ultraviolet image into the case, as a layer of an item's page."""

from pathlib import Path

from writerid_gui.casework.case import Case
from writerid_gui.errors import WriterIdError
from writerid_gui.studies.entries.dividing import Division
from writerid_gui.studies.entries.registering import register, stretching
from writerid_gui.studies.entries.study import EntriesRun, examine_entries, last_entries
from writerid_gui.studies.entries.views import Light, LightLayer
from writerid_gui.workflows.cases.casework import take_in
from writerid_gui.workflows.cases.reader import CaseReader


def add_layer(
    reader: CaseReader,
    case: Case,
    item_id: str,
    path: Path,
    light: Light,
    division: Division = "fields",
    aligned: bool = False,
) -> EntriesRun:
    """The entries examined again, with that image among the page's layers.

    It is registered to the page or, if `aligned`, only stretched to its size.
    """
    source, last = case.item(item_id).source, last_entries(case, item_id)
    image, *others = take_in(reader.case_file, path)
    if others:
        raise WriterIdError(
            f"{path.name} has several pages. Save the one image in a file of its own."
        )
    if image.is_page(source):
        raise WriterIdError(f"{path.name} is the page’s own image.")
    pixels = reader.page(source).pixels, reader.page(image).pixels
    homography = stretching(*pixels) if aligned else register(*pixels)
    layer = LightLayer(image, light, tuple(homography.ravel().tolist()), by_marks=not aligned)
    kept = [one for one in (last.layers if last else ()) if not one.page.is_page(image)]
    return examine_entries(reader, case, item_id, division, (*kept, layer))
