"""The public Python API. The window and the command line import only the parts that they need."""

from writerid_gui.casework.case import Case
from writerid_gui.casework.chart_edits import with_chart
from writerid_gui.casework.describing import choose_annex, set_detail, set_opinion
from writerid_gui.casework.disagreements import resolve as resolve_disagreement
from writerid_gui.casework.examine_first import set_examine_first
from writerid_gui.casework.exhibits import exhibits_of, make_exhibit, separate_pages, split_exhibit
from writerid_gui.casework.items import describe_items, with_passage
from writerid_gui.casework.reviewing import record_review
from writerid_gui.casework.statement import write_section
from writerid_gui.casework.suspects import (
    describe_exemplars,
    move_pages,
    remove_pages,
    rename_suspect,
)
from writerid_gui.casework.table import case_table
from writerid_gui.casework.transcripts import transcribe
from writerid_gui.engine.consistency import Agreement
from writerid_gui.engine.hands import Hands
from writerid_gui.engine.samples import Sample, joined, part_of, prepare
from writerid_gui.errors import (
    CancelledError,
    NoHandwritingError,
    StoreError,
    UnreadableFileError,
    WriterIdError,
)
from writerid_gui.evidence.findings import Candidate, Comparison, SearchResult, Traits
from writerid_gui.evidence.validation import Validation
from writerid_gui.evidence.working import working_rows
from writerid_gui.explain.explanation import Explanation
from writerid_gui.explain.measuring import measure
from writerid_gui.ink.preparation import Adjustments, Brush, InkColour, Region
from writerid_gui.jobs import Job
from writerid_gui.report.request import request_text
from writerid_gui.scans import Page, isolate, read_page, read_pages
from writerid_gui.store.case_file import CaseFile
from writerid_gui.store.collection import Collection
from writerid_gui.store.known import PageDetails
from writerid_gui.store.outputs import output_terms
from writerid_gui.studies.entries.layers import add_layer
from writerid_gui.studies.entries.study import examine_entries, with_entry_as_item
from writerid_gui.studies.entries.views import InkView
from writerid_gui.studies.signatures.examining import examine_signatures
from writerid_gui.studies.signatures.known import KnownSignatures, known_signatures
from writerid_gui.studies.signatures.lifting import find_signatures
from writerid_gui.studies.signatures.result import SignatureResult
from writerid_gui.studies.signatures.signature import LiftedSignature
from writerid_gui.studies.signatures.weighing import weigh_signature
from writerid_gui.workflows.cases.blind import export_blind_copy, merge_blind_copy
from writerid_gui.workflows.cases.casework import (
    add_items,
    add_suspect,
    enrolled_suspect,
    new_case,
    run_comparison,
    run_search,
)
from writerid_gui.workflows.cases.character_chart import character_chart
from writerid_gui.workflows.cases.chart_export import export_chart
from writerid_gui.workflows.cases.dictation import write_dictation, write_request
from writerid_gui.workflows.cases.reader import CaseReader
from writerid_gui.workflows.cases.reports import export_issued, issue, write_draft, write_validation
from writerid_gui.workflows.cases.suitability import assess_exemplars
from writerid_gui.workflows.cases.table import fill_table
from writerid_gui.workflows.cases.verify import verify_case, verify_record
from writerid_gui.workflows.compare import check_samples, compare, compare_all, odd_ones_out
from writerid_gui.workflows.custody.editing import (
    describe_pages,
    merge_writers,
    reassign_pages,
    rename_writer,
    undo,
    withdraw_pages,
)
from writerid_gui.workflows.custody.erasing import erase_writer, preview_erasure
from writerid_gui.workflows.custody.integrity import verify_collection
from writerid_gui.workflows.custody.outcome import Verification
from writerid_gui.workflows.enrolment.enrol import enrol
from writerid_gui.workflows.enrolment.entries import Entry
from writerid_gui.workflows.enrolment.planning import plan_enrolment
from writerid_gui.workflows.explain import explain, explain_comparison
from writerid_gui.workflows.find import Hit, find, index_words
from writerid_gui.workflows.hands import passage_against_rest, tell_hands
from writerid_gui.workflows.known_pages import known_sample
from writerid_gui.workflows.search import search
from writerid_gui.workflows.series import Series, group
from writerid_gui.workflows.unsolved import file_unsolved
from writerid_gui.workflows.validate import validate

__all__ = [
    "Adjustments",
    "Agreement",
    "Brush",
    "CancelledError",
    "Candidate",
    "Case",
    "CaseFile",
    "CaseReader",
    "Collection",
    "Comparison",
    "Entry",
    "Explanation",
    "Hands",
    "Hit",
    "InkColour",
    "InkView",
    "Job",
    "KnownSignatures",
    "LiftedSignature",
    "NoHandwritingError",
    "Page",
    "PageDetails",
    "Region",
    "Sample",
    "SearchResult",
    "Series",
    "SignatureResult",
    "StoreError",
    "Traits",
    "UnreadableFileError",
    "Validation",
    "Verification",
    "WriterIdError",
    "add_items",
    "add_layer",
    "add_suspect",
    "assess_exemplars",
    "case_table",
    "character_chart",
    "check_samples",
    "choose_annex",
    "compare",
    "compare_all",
    "describe_exemplars",
    "describe_items",
    "describe_pages",
    "enrol",
    "enrolled_suspect",
    "erase_writer",
    "examine_entries",
    "examine_signatures",
    "exhibits_of",
    "explain",
    "explain_comparison",
    "export_blind_copy",
    "export_chart",
    "export_issued",
    "file_unsolved",
    "fill_table",
    "find",
    "find_signatures",
    "group",
    "index_words",
    "isolate",
    "issue",
    "joined",
    "known_sample",
    "known_signatures",
    "make_exhibit",
    "measure",
    "merge_blind_copy",
    "merge_writers",
    "move_pages",
    "new_case",
    "odd_ones_out",
    "output_terms",
    "part_of",
    "passage_against_rest",
    "plan_enrolment",
    "prepare",
    "preview_erasure",
    "read_page",
    "read_pages",
    "reassign_pages",
    "record_review",
    "remove_pages",
    "rename_suspect",
    "rename_writer",
    "request_text",
    "resolve_disagreement",
    "run_comparison",
    "run_search",
    "search",
    "separate_pages",
    "set_detail",
    "set_examine_first",
    "set_opinion",
    "split_exhibit",
    "tell_hands",
    "transcribe",
    "undo",
    "validate",
    "verify_case",
    "verify_collection",
    "verify_record",
    "weigh_signature",
    "with_chart",
    "with_entry_as_item",
    "with_passage",
    "withdraw_pages",
    "working_rows",
    "write_dictation",
    "write_draft",
    "write_request",
    "write_section",
    "write_validation",
]
