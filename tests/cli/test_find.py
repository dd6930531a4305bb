import shutil

THE = "114,361,130,86"


def test_each_region_gets_a_line_of_hits(writerid, letter, demo_pages):
    known = demo_pages["Writer 07"][0]
    shutil.copy(letter, "again.png")
    regions = "--region", THE, "--region", "0,0,20,20", "--region", "317,253,141,75"
    ran = writerid("find", letter, letter, "again.png", known, *regions, "--top", 6, "--json")
    the, blank, other = ran.lines
    assert ran.status == 1 and "no handwriting" in blank["error"]
    assert the["region"] == [361, 114, 447, 244] and len(the["hits"]) == len(other["hits"]) == 6
    assert {hit["file"] for hit in the["hits"]} == {str(letter), str(known)}
    likenesses = [hit["likeness"] for hit in the["hits"]]
    assert likenesses == sorted(likenesses, reverse=True) and likenesses[0] < 0.99


def test_a_file_alone_is_searched_and_a_bad_page_is_named(writerid, letter):
    ran = writerid("find", letter, "--region", THE, "--top", 3)
    assert ran.status == 0 and len(ran.out.splitlines()) == 5
    ran = writerid("find", letter, "missing.png", letter, "--region", THE, "--top", 3)
    assert ran.status == 1 and "missing.png" in ran.err and len(ran.out.splitlines()) == 5
