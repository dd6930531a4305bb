"""Write out dictation sheets with their script, and the request for more material."""

from pathlib import Path

from writerid_gui import provenance
from writerid_gui.casework.case import Case
from writerid_gui.casework.dictation import REPEATS, dictation
from writerid_gui.casework.transcripts import questioned_text
from writerid_gui.errors import WriterIdError
from writerid_gui.report.dictation import blank_sheets, script
from writerid_gui.report.request import request_letter
from writerid_gui.report.typeset import typeset
from writerid_gui.store.outputs import check_output, write_output
from writerid_gui.store.user import Laboratory


def write_dictation(
    case: Case, suspect_id: str, out: Path, *, repeats: int = REPEATS, ruled: bool = False
) -> Path:
    """The path of the script, which is written beside the blank sheets at `out`.

    They are two files, so that the script is not handed to the writer with the sheets.
    """
    if out.suffix.lower() != ".pdf":
        raise WriterIdError(f"The sheets’ file name must end in .pdf, and {out.name} does not.")
    suspect, sheets = case.suspect(suspect_id), dictation(questioned_text(case), repeats)
    script_path, originals = out.with_suffix(".script.pdf"), case.originals()
    for path in (out, script_path):
        check_output(path, originals=originals)
    laboratory, today = Laboratory.load(), provenance.now().date()
    blanks = blank_sheets(case.number, suspect.label, len(sheets), ruled, laboratory, today)
    pdfs = typeset(blanks, "sheets.typ"), typeset(script(case, suspect, sheets, laboratory, today))
    for path, pdf in zip((out, script_path), pdfs, strict=True):
        write_output(path, pdf, originals=originals)
    return script_path


def write_request(case: Case, text: str, out: Path) -> None:
    """Writes the request as a PDF on the letterhead or, if the name ends in .txt, as text."""
    if out.suffix.lower() not in (".pdf", ".txt"):
        raise WriterIdError(f"A request is written as PDF or TXT, so {out.name} must end in one.")
    data = text.encode()
    if out.suffix.lower() == ".pdf":
        data = typeset(request_letter(case, text, Laboratory.load(), provenance.now().date()))
    write_output(out, data, originals=case.originals())
