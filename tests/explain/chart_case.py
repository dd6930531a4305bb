"""A case to chart."""

from writerid_gui.store.case_file import CaseFile
from writerid_gui.workflows.cases.casework import add_items, add_suspect, new_case


def two_suspects(path, questioned, demo_pages):
    """The demo's letter, two pages by its writer (A), and two by another (B)."""
    case = new_case(number="C-1")
    file = CaseFile.create(path, case)
    case = add_items(file, case, questioned["letter"][0])
    for label, writer in (("A", "Writer 07"), ("B", "Writer 04")):
        case = add_suspect(file, case, label, demo_pages[writer][:2])
    file.save(case)
    return file
