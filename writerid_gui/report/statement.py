"""The body's sections in the examiner's own words."""

from writerid_gui.casework.case import Case
from writerid_gui.casework.statement import SECTIONS, filled_in, section_text
from writerid_gui.report.blocks import Content, Heading, own_words
from writerid_gui.store.user import Laboratory


def own_sections(case: Case, laboratory: Laboratory, *names: str) -> list[Content]:
    """Those sections, each under its heading. One with no words is left out."""
    standing = laboratory.standing_text_for(case.examiner)
    return [
        part
        for name in names
        if (words := own_words(filled_in(case, section_text(case, name, standing))))
        for part in (Heading(SECTIONS[name].title), *words)
    ]
