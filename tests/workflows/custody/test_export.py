import csv

import pytest

from writerid_gui.workflows.custody.export import write_csv


@pytest.mark.parametrize("text", ["=1+1", "+1", "-1", "@SUM(A1)", " =1", "＝1"])
def test_text_cannot_become_a_formula(tmp_path, text):
    write_csv(tmp_path / "out.csv", [(text, -1.5, "007", "信")])
    with (tmp_path / "out.csv").open(encoding="utf-8-sig", newline="") as file:
        assert list(csv.reader(file)) == [[f"'{text}", "-1.5", "007", "信"]]


def test_a_semicolon_cannot_start_a_formula_either(tmp_path):
    write_csv(tmp_path / "out.csv", [(1, "a;=1+1\n=2;\t=3")])
    with (tmp_path / "out.csv").open(encoding="utf-8-sig", newline="") as file:
        cells = [cell for row in csv.reader(file, delimiter=";") for cell in row]
    assert not any(cell.lstrip().startswith("=") for cell in cells)
