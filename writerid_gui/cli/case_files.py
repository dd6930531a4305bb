"""Opening a saved case, with its collection, for a command."""

from contextlib import ExitStack
from pathlib import Path

from writerid_gui.casework.case import Case
from writerid_gui.cli.messages import tell
from writerid_gui.errors import WriterIdError
from writerid_gui.evidence.findings import BUILT_IN
from writerid_gui.store.case_file import CaseFile
from writerid_gui.store.collection import Collection
from writerid_gui.workflows.cases import casework


def open_case(
    stack: ExitStack, path: Path, folder: Path | None
) -> tuple[CaseFile, Collection | None]:
    """`folder` is where its collection now lies, if that has moved."""
    case_file = stack.enter_context(CaseFile.open(path))
    case = case_file.case
    folder = None if str(folder) == BUILT_IN else folder
    folders = [folder] if folder else casework.usual_folders(case, path)
    if collection := casework.find_collection(case, folders):
        return case_file, stack.enter_context(collection)
    if folder:
        raise WriterIdError(f"The case was not worked with a collection at {folder}.")
    if case.collection_id:
        tell(f"The case's collection is not at {case.collection_path}, so nothing is searched.")
    return case_file, None


def begin_case(stack: ExitStack, folder: Path) -> tuple[CaseFile, Collection | None]:
    """In memory, on that collection or on the built-in reference."""
    collection = None if str(folder) == BUILT_IN else stack.enter_context(Collection.open(folder))
    return stack.enter_context(CaseFile.create(None, casework.new_case(collection))), collection


def keep_case(collection: Collection | None, file: CaseFile, case: Case, path: Path | None) -> None:
    """Save it at `path`, or else where it lies, and tell the collection whom it names."""
    if path:
        file.save_as(path, case)
    elif not file.read_only:
        file.save(case)
    casework.register(collection, file, case)
