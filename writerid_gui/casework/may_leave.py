"""Every stored field of a case, and whether it may leave in a report's record.

A field that is not listed here stays out.
"""

from collections import ChainMap
from typing import NamedTuple

from writerid_gui import studies


class Fields(NamedTuple):
    """Names, with spaces between them."""

    always: str = ""
    """Ids, hashes, figures, the program's own terms, and parts that have an entry of their own."""
    if_printed: str = ""
    """Text that a person or a file supplied. It leaves only if the report prints it."""
    never: str = ""


MAY_LEAVE = {
    "Case": Fields(
        "id received examined collection_id line_up items suspects conclusion_scale opinions "
        "groups hand_corrections charting report_choices reviews resolutions reports log used_ids "
        "studies examine_first precedence worksheet",
        if_printed="number examiner customer question notes statement",
        never="collection_path blind_copy_of view restated",
    ),
    "ReportChoices": Fields("annexes full_top_ten bench_notes"),
    # The writing
    "CasePage": Fields(
        "sha256 page adjustments traits page_id", if_printed="file_name", never="origin"
    ),
    "Item": Fields(
        "id source added chosen_writer_ids pairs line_up passage_of exhibit_id starts_part topics",
        if_printed="description exhibit date transcript",
        never="view",
    ),
    "Suspect": Fields("id exemplars found_by_search found_with writer_id", if_printed="label"),
    "Exemplar": Fields("id page acquisition", if_printed="exhibit date transcript"),
    "Traits": Fields("script style"),
    "Adjustments": Fields("regions rotation dpi colours threshold undone brushes"),
    "Region": Fields("corners include"),
    "InkColour": Fields("rgb keep"),
    "Brush": Fields("path width include"),
    # The examiner's work
    "Opinion": Fields(
        "item_id subject_id conclusion original natural comparable enough topic joint_id",
        if_printed="reasons limitations",
    ),
    "PinnedPair": Fields(
        "known questioned_box known_box drawn_by_examiner writer_id", if_printed="writer note"
    ),
    "LineUp": Fields("seed view"),
    "LineUpView": Fields("writer_id time", if_printed="writer note"),
    "WorksheetEntry": Fields("about name", if_printed="text"),
    "HandCorrection": Fields("item_id boxes hand"),
    "Charting": Fields("charts readings overlays reports_measurements"),
    "Chart": Fields("rows left_out clean items_apart", if_printed="title"),
    "Row": Fields("instances tags rejected suggested", if_printed="name caption"),
    "Instance": Fields("source form pointers"),
    "Form": Fields("box outline middle turn letter_size"),
    "Pointer": Fields("kind start end"),
    "Spot": Fields("source box"),
    "Reading": Fields("source points", if_printed="name"),
    "Overlay": Fields("lower upper nudge", if_printed="caption"),
    "Nudge": Fields("down right turn zoom"),
    # The history
    "Review": Fields(
        "state agrees reviewed examiners_opinions blind_opinions", if_printed="reviewer notes user"
    ),
    "Resolution": Fields("review recorded", if_printed="outcome recorded_by user"),
    "IssuedReport": Fields(
        "amendment pdf_sha256 record_sha256 time", if_printed="authorised_by reason"
    ),
    "Precedence": Fields("item_id subject_id topic first view time"),
    "Change": Fields("time private", if_printed="what user examiner old new"),
    # Studies
    "Study": Fields("time", if_printed="user examiner"),
    "SearchRun": Fields("item_id source result first_pages coinciding_pages"),
    "ComparisonRun": Fields("item_id source suspect result"),
    "ExemplarCheck": Fields("pages odd method_version unchecked"),
    "SeriesRun": Fields(
        "item_ids pages groups links pairs basis note verbal_scale coinciding mixed"
    ),
    "PairRatio": Fields("one other log10_lr bounds withheld working"),
    "GroupRun": Fields("pages search suspect comparison"),
    "HandsRun": Fields("source words rests_on finding method_version"),
    "AttributedWord": Fields("box hand sureness"),
    "PassageRun": Fields("source region result"),
    # Results
    "SearchResult": Fields(
        "questioned basis candidates stands_out false_alarm_rate finding ratio_note "
        "enrolled_copies warnings represented representation hands unsolved coinciding"
    ),
    "Comparison": Fields(
        "questioned known basis score parts log10_lr log10_lr_bounds strength found_by_search "
        "coinciding "
        "finding ratio_note warnings verbal_scale withheld represented representation working "
        "observations"
    ),
    "Candidate": Fields(
        "rank writer_id score parts expected_by_chance log10_lr page_ids stands_out "
        "log10_lr_bounds withheld working observations",
        if_printed="writer",
    ),
    "Working": Fields("features terms bounds"),
    "PairFeatures": Fields(
        "likeness self_likeness unfamiliarity known_explained questioned_explained difference "
        "amount quality"
    ),
    "HandSearch": Fields("boxes letters candidates stands_out finding"),
    "EnrolledCopy": Fields("page_id writer_id", if_printed="writer"),
    "CoincidingPage": Fields("page places share is_whole part writer_id", if_printed="writer"),
    "CoincidingPlace": Fields("questioned known letters"),
    "UnsolvedMatch": Fields("page_id score log10_lr", if_printed="label"),
    "Basis": Fields(
        "software method method_version collection_id revision writers pages synthetic population"
    ),
    "Examined": Fields("sha256 page traits preparation"),
    "Preparation": Fields(
        "adjustments steps rotation dpi dpi_source letter_size letters quality box excerpt warnings"
    ),
    "Step": Fields("name detail"),
}
"""By the name of the class."""

OWN_TERMS = {("support", "degree"), ("redrawn", "unit")}
"""By a note's code, its values that always leave. Any other text in a note must be printed."""


def listed_fields(kind: type) -> Fields:
    """Those of the class and of its bases, as listed here or by a registered package."""
    tables = ChainMap(MAY_LEAVE, *studies.declared_tables("study", "MAY_LEAVE"))
    listed = (tables.get(one.__name__, Fields()) for one in kind.__mro__)
    return Fields(*map(" ".join, zip(*listed, strict=True)))
