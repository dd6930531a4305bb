"""Every command once: it drives the menus, the shortcuts and the tool buttons."""

from dataclasses import dataclass

from PySide6.QtGui import QKeySequence

Keys = QKeySequence.StandardKey


@dataclass(frozen=True)
class Command:
    name: str
    text: str
    keys: str | Keys = ""
    """Alternatives are separated by "; "."""
    icon: str = ""
    tip: str = ""
    checkable: bool = False


def _toggle(name: str, text: str, keys: str = "", icon: str = "", tip: str = "") -> Command:
    return Command(name, text, keys, icon, tip, checkable=True)


STEPS = {
    "exhibits": "Exhibits",
    "suitability": "Suitability",
    "examine": "Examine",
    "conclude": "Conclude",
    "report": "Report",
}
"""The order of an examination. `case/registry.py` says which views each step has."""

MENUS: dict[str, tuple[Command | None, ...]] = {
    "&File": (
        Command("new_case", "&New case", Keys.New),
        Command("open_case", "&Open case…", Keys.Open),
        Command("save_case", "&Save case", Keys.Save),
        Command("save_case_as", "Save case &as…", "Ctrl+Shift+S"),
        None,
        Command("new_collection", "New &collection…"),
        Command("open_collection", "Open co&llection…", "Ctrl+Shift+O"),
        Command("demo", "Open the &demo"),
        Command("start", "Sta&rt screen", Keys.Close, tip="Close all and go to the start screen"),
        None,
        Command("export_draft", "&Export draft report…", "Ctrl+P"),
        Command("issue", "&Issue report…"),
        Command("export_candidates", "Export candidates as CS&V…"),
        Command("laboratory", "La&boratory profile…"),
        None,
        Command("quit", "&Quit", "Ctrl+Q"),
    ),
    "&Edit": (
        Command("undo", "&Undo", Keys.Undo),
        Command("redo", "&Redo", Keys.Redo),
        None,
        Command("paste", "&Paste a page", Keys.Paste),
        Command("find", "&Find a writer", Keys.Find),
        Command("cancel", "&Cancel the running job", "Esc"),
    ),
    "&Case": (
        Command("add_item", "&Add questioned pages…", "Ctrl+I", "add"),
        Command("remove_item", "&Remove this item", icon="close"),
        Command("next_item", "&Next item", "Ctrl+PgDown"),
        Command("previous_item", "&Previous item", "Ctrl+PgUp"),
        Command("next_page", "Next known page", icon="next", tip="Next page  (Right)"),
        Command(
            "previous_page", "Previous known page", icon="previous", tip="Previous page  (Left)"
        ),
        None,
        _toggle("line_up", "&Line-up mode", tip="Hide names and scores until you record a view"),
        _toggle("examine_first", "Examine &first", tip="Hold back scores until you record a view"),
        Command("record_view", "Record my &view…"),
        Command("search", "&Search or compare again", "F5"),
        Command("more", "Show ten &more", "Ctrl+Shift+M"),
        _toggle("choose", "Show in r&eport", "S", tip="Set this writer out in the report"),
        None,
        Command("add_suspect", "Add a s&uspect…", icon="add"),
        Command("candidate_to_suspect", "Make a suspect", tip="Weigh this candidate one to one"),
        Command("add_samples", "Add exemplars to this suspect…"),
        Command("rename_suspect", "Rename this suspect…"),
        Command("remove_suspect", "Remove this suspec&t"),
        None,
        Command("fill", "Fill the ta&ble", "Shift+F5", tip="Search and compare all that is left"),
        Command("find_collection", "Choose the case's &collection…"),
        None,
        Command("export_blind", "Export for a blind review…"),
        Command("merge_blind", "Merge a blind review…"),
        Command("verify_case", "Veri&fy this case"),
    ),
    "&Tools": (
        _toggle("ruler", "&Ruler", "M", "ruler", "Drag to measure a length and its angle"),
        _toggle("protractor", "Pro&tractor", "T", "level", "Measure the angle of two strokes"),
        _toggle("draw_pair", "Draw a &pair", "D", "pair", "Box a letterform on each page"),
        _toggle("pin", "Pi&n", "P", "pin", "Keep this pair for the report"),
        None,
        _toggle("include", "Use &only", "I", "include", "Analyse only the ink in a region"),
        _toggle("exclude", "Lea&ve out", "X", "exclude", "Leave a region out of the analysis"),
        _toggle("passage", "P&assage", "A", "passage", "Make a passage an item of its own"),
        _toggle("lasso", "&Lasso", "L", "lasso", "Draw regions freehand, not as rectangles"),
        _toggle("brush_in", "&Brush in", "B", "brush", "Use every mark under the brush"),
        _toggle("brush_out", "Brush o&ut", "E", "eraser", "Leave out the ink under the brush"),
        _toggle("keep_colour", "&Keep colour", icon="dropper", tip="Use only the ink you click"),
        _toggle("drop_colour", "&Drop colour", icon="no_drop", tip="Leave out the ink you click"),
        Command("turn_left", "Turn l&eft", "[", "left"),
        Command("turn_right", "Turn ri&ght", "]", "right"),
        _toggle("level", "Level", icon="level", tip="Drag along a line of writing to level it"),
        _toggle("set_scale", "Set &scale", icon="ruler", tip="Drag along a known length"),
        Command("reset", "Reset adjustments"),
    ),
    "C&ollection": (
        Command("enrol_folder", "&Enrol a folder…", "Ctrl+E", "folder"),
        Command("enrol_files", "Enrol &files…", icon="page", tip="Scans, or a CSV of labels"),
        None,
        Command("rename", "&Rename…", "F2"),
        Command("merge", "&Merge…", tip="Join the selected writers into one"),
        Command("describe", "&Details…", tip="Source document, date, script and style"),
        Command("reassign", "Re&assign…", tip="Give the selected pages to another writer"),
        Command("use_part", "Use &part…", tip="Count only the part that its writer wrote"),
        Command("withdraw", "&Withdraw", Keys.Delete, tip="Leave these pages out of searches"),
        Command("restore", "Res&tore", tip="Bring withdrawn pages back"),
        None,
        Command("export_pages", "E&xport the list of pages…"),
        Command("export_journal", "Export the &journal…"),
        Command("verify", "&Verify the collection"),
        Command("erase", "Erase a writer for &good…"),
    ),
    "&View": (
        *(
            _toggle(f"{name}_step", title, f"Ctrl+{number}")
            for number, (name, title) in enumerate(STEPS.items(), 1)
        ),
        Command("next_view", "Next in this step", "F6"),
        Command("previous_view", "Previous in this step", "Shift+F6"),
        None,
        _toggle("collection_screen", "Collection", "Ctrl+6", tip="The known writing"),
        _toggle("validation_screen", "Validation", "Ctrl+7", tip="How often the software is right"),
        _toggle("journal_screen", "Journal", "Ctrl+8", tip="All that was done to the collection"),
        Command("error_rates", "Error rates", tip="ROC, false accepts and false rejects"),
        None,
        Command("zoom_in", "Zoom &in", "Ctrl++; Ctrl+=; +", "zoom_in"),
        Command("zoom_out", "Zoom &out", "Ctrl+-; -", "zoom_out"),
        Command("fit", "&Fit the writing", "Ctrl+0; 0", "fit"),
        _toggle("link", "&Link zoom and pan", "K", "link"),
        _toggle("stack", "One page &above the other", "V", "stack"),
        None,
        _toggle("light", "Light theme"),
        _toggle("dark", "Dark theme"),
        _toggle("system", "Follow the system's theme"),
    ),
    "&Help": (
        Command("keys", "&Keyboard and mouse", "F1"),
        Command("about", "&About writerid"),
    ),
}
