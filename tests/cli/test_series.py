def lines_of(ran):
    assert ran.status == 0, ran.err
    return ran.lines


def test_group_prints_each_pages_group(writerid, demo_pages, questioned):
    files = [*demo_pages["Writer 07"][:2], questioned["stranger"][0]]
    assert [line["group"] for line in lines_of(writerid("group", *files, "--json"))] == [1, 1, None]
    assert "Linked to no other page" in writerid("group", *files).out


def test_hands_prints_boxes_and_each_hands_candidates(writerid, own_collection, questioned):
    asked = "hands", questioned["letter"][0], "--collection", own_collection.path
    (line,) = lines_of(writerid(*asked, "--passage", "0,0,900,2000", "--json"))
    (hand,) = line["hands"]
    assert len(hand["boxes"]) == len(line["words"]) > 30
    assert hand["candidates"][0]["writer"] == "Writer 07"
    assert line["passage"]["log10_lr"] > 0
    assert "Writer 07 stands out" in writerid(*asked).out


def test_compare_needs_no_collection(writerid, demo_pages, questioned):
    asked = "compare", "built-in", questioned["letter"][0], *demo_pages["Writer 07"]
    (line,) = lines_of(writerid(*asked, "--json"))
    assert line["log10_lr"] > 2
    said = writerid(*asked).out
    assert "168 adults" in said
    assert ("at least" in said) == (line["log10_lr"] == round(line["log10_lr_bounds"][1], 3))


def test_group_says_which_pages_hold_several_hands(writerid, questioned):
    letter = questioned["letter"][0]
    files = letter, letter.with_name("synthetic-two-hands.png")
    marked = [line["several_hands"] for line in lines_of(writerid("group", *files, "--json"))]
    assert marked == [False, True]
    assert "two-hands.png: seems to hold several hands" in writerid("group", *files).out


def test_several_folders_are_never_pooled_as_one_persons(writerid, questioned, demo_pages):
    letter, folders = (
        questioned["letter"][0],
        [demo_pages[f"Writer 0{n}"][0].parent for n in (1, 2)],
    )
    for words in (("compare", "built-in", letter), ("signature", letter, "--known")):
        ran = writerid(*words, *folders)
        assert ran.status == 1 and "their folder alone" in ran.err
