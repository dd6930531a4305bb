from concurrent.futures import ThreadPoolExecutor

from writerid_gui.store.case_file import CaseFile
from writerid_gui.workflows.cases import casework
from writerid_gui.workflows.cases.reader import CaseReader


def test_showing_and_searching_a_page_at_once_decode_it_once(tmp_path, questioned):
    with CaseFile.create(tmp_path / "a.widcase", casework.new_case()) as file:
        (item,) = casework.add_items(file, file.case, questioned["letter"][0]).items
        reader = CaseReader(file, None)
        with ThreadPoolExecutor(2) as pool:
            shown, searched = (
                pool.submit(ask, item.source) for ask in (reader.page, reader.sample)
            )
        assert searched.result().page is shown.result()
