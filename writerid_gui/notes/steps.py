"""What was done to a page as it was prepared."""

from writerid_gui.notes.note import NoteKind


def _turned(degrees: float, by_examiner: bool) -> str:
    if not degrees:
        return "Not turned, as the examiner set." if by_examiner else "Not turned."
    way = "anticlockwise" if degrees > 0 else "clockwise"
    aim = "to level the lines" if abs(degrees) < 45 else "to stand the writing upright"
    reason = "as the examiner set" if by_examiner else aim
    return f"Turned {abs(degrees):.1f}° {way}, {reason}."


UNDONE = NoteKind("undone", "Undone by the examiner: {step}")

MARKS_SEPARATED = NoteKind("marks_separated", "Separated every mark from the paper.")
TINT_REMOVED = NoteKind(
    "tint_removed", "Removed paper tint, and separated every mark from the paper."
)
SHADOW_EVENED = NoteKind(
    "shadow_evened", "Evened out shadow and paper tint, and separated every mark from the paper."
)
DOTS_SMOOTHED = NoteKind("dots_smoothed", "Smoothed halftone or dither dots into greys.")
INVERTED = NoteKind("inverted", "Light writing on a dark ground was inverted.")
THRESHOLD_MOVED = NoteKind(
    "threshold_moved", "The examiner moved the threshold to {threshold:+.2f}."
)

RULING_REMOVED = NoteKind(
    "ruling_removed", "Removed ruled lines or boxes, keeping the strokes that cross them."
)
SHEET_PRINT_LEFT_OUT = NoteKind(
    "sheet_print_left_out",
    "Left out the head and foot of a dictation sheet, with all that is on them.",
)
PRINT_LEFT_OUT = NoteKind("print_left_out", "Left out print, typewriting and stamps.")
PICTURES_LEFT_OUT = NoteKind(
    "pictures_left_out", "Left out pictures, seals, patterns, drawn lines and the surroundings."
)
STAINS_LEFT_OUT = NoteKind(
    "stains_left_out", "Left out stains, dirt and what shows through from the back."
)
DOUBTFUL_LEFT_OUT = NoteKind(
    "doubtful_left_out", "Left out marks that are more likely not handwriting."
)
SPECKS_REMOVED = NoteKind("specks_removed", "Removed marks too small or stray to be pen strokes.")

REGIONS_LEFT_OUT = NoteKind(
    "regions_left_out", "Left out the ink that the examiner's regions exclude."
)
COLOURS_LEFT_OUT = NoteKind(
    "colours_left_out", "Left out ink by the colours that the examiner picked."
)
BRUSHED_OUT = NoteKind("brushed_out", "Left out the ink that the examiner brushed out.")
BRUSHED_IN = NoteKind("brushed_in", "Used every mark that the examiner brushed in.")

SHAKE_UNDONE = NoteKind("shake_undone", "Undid camera shake.")
DEFOCUS_UNDONE = NoteKind("defocus_undone", "Undid defocus.")
FAX_SMOOTHED = NoteKind("fax_smoothed", "Smoothed the steps between a fax's coarse lines.")
HAIRLINES_FOLLOWED = NoteKind("hairlines_followed", "Followed the pen's faint hairlines.")
GAPS_BRIDGED = NoteKind("gaps_bridged", "Bridged about {gaps} gaps where the pen skipped.")
CRUMBS_JOINED = NoteKind("crumbs_joined", "Joined up fine strokes that had crumbled.")
THINNED = NoteKind("thinned", "Thinned a broad pen's strokes.")

FLATTENED = NoteKind("flattened", "Made the photographed sheet rectangular.")
TURNED = NoteKind("turned", _turned)
BLOCKS_LEVELLED = NoteKind("blocks_levelled", "Levelled apart the writing that runs another way.")
RESIZED = NoteKind("resized", "Brought letters about {pixels} pixels high to a standard size.")
DPI_SET = NoteKind("dpi_set", "The examiner set {dpi} dpi.")
NO_DPI = NoteKind("no_dpi", "The file states no resolution.")
DPI_NOT_TRUSTED = NoteKind("dpi_not_trusted", "The file's claim of {dpi} dpi is not trusted.")
DPI_PLAUSIBLE = NoteKind("dpi_plausible", "The file's {dpi} dpi is plausible for this writing.")
REDRAWN = NoteKind("redrawn", "Redrew strokes about {width} {unit} wide at a standard width.")
