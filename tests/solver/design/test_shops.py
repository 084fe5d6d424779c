from dataclasses import replace

import pytest

import minotaurus
from minotaurus import FileError, InputError, Layout
from minotaurus.bricks.parts import list_parts, tile_hedges
from minotaurus.bricks.shops import bricklink_xml, load_brick_list, read_brick_list, rebrickable_csv
from minotaurus.bricks.stock import Part, Stock, in_order

CLASSIC = minotaurus.load("classic").layout
ITEM = "<ITEM><ITEMTYPE>{}</ITEMTYPE><ITEMID>{}</ITEMID><COLOR>{}</COLOR>{}</ITEM>"


@pytest.mark.parametrize("write", [bricklink_xml, rebrickable_csv])
def test_our_own_lists_come_back_whole(write):
    parts = list_parts(replace(CLASSIC, passages=["B16/AE16"], shelters=["K12"]))
    listed = read_brick_list(write(parts.needed | parts.markers))
    assert in_order(Stock.of(0, listed.text).counts) == parts.needed
    assert listed.unused(any_colour=False) == ()
    assert ("counted as bought" in listed.understood) == (write is bricklink_xml)
    assert read_brick_list(write({})).text == ""


@pytest.mark.parametrize(
    ("first", "second", "owned"),
    [
        ("<MINQTY>36</MINQTY><QTYFILLED>7</QTYFILLED>", "<MINQTY>12</MINQTY>", "1x2=7"),
        ("<MINQTY>36</MINQTY><QTYFILLED>0</QTYFILLED>", "<MINQTY>2</MINQTY><QTYFILLED>5</QTYFILLED>", "1x4=5"),
        ("<MINQTY>36</MINQTY><NOTIFY>N</NOTIFY>", "<MINQTY>-1</MINQTY><NOTIFY>N</NOTIFY>", ""),
    ],
)
def test_of_a_wanted_list_only_what_is_owned_counts(first, second, owned):
    items = ITEM.format("P", 3004, 34, first) + ITEM.format("P", 3010, 34, second)
    listed = read_brick_list(f"<INVENTORY>{items}</INVENTORY>")
    assert listed.text == owned
    assert "Only what you have is counted" in listed.notes(any_colour=False)[0]


def test_of_a_table_with_a_column_for_what_is_owned_only_that_counts():
    listed = read_brick_list("Part,Color,Quantity,Have\n3004,27,36,7\n3010,27,12,\n")
    assert (listed.text, listed.understood) == ("1x2=7", "Only the column 'Have' is counted.")


BRICKSTORE_ITEM = "<Item><ItemID>{}</ItemID><ItemTypeID>P</ItemTypeID><ColorID>{}</ColorID><Qty>{}</Qty>{}</Item>"


@pytest.mark.parametrize(
    "text",
    [
        "<!DOCTYPE BrickStockXML><BrickStockXML><Inventory>"
        + BRICKSTORE_ITEM.format(3622, 34, 9, "<Status>I</Status>")
        + BRICKSTORE_ITEM.format(3008, 6, 2, "")
        + BRICKSTORE_ITEM.format(3004, 34, 50, "<Status>X</Status>")
        + "</Inventory><GuiState/></BrickStockXML>",
        "BLItemNo\tLdrawId\tBLColorId\tLDrawColorId\tQty\n3622\t3622.dat\t34\t27\t9\n3008\t3008.dat\t6\t2\t2\n"
        "\t\t\t\t\nTotal qty\tTotal Weight\n11\t20.5\n",
        "Part,Color,Num\n3622,27,9\n3008,2,2\n",
    ],
    ids=["BrickStore", "Studio", "another heading"],
)
def test_other_programs_lists(text):
    assert read_brick_list(text).text == "1x3=9, border 1x8=2"


@pytest.mark.parametrize(
    ("text", "boxes"),
    [
        ("3841", 1),
        ("set 3841-1 = 2", 2),
        ("Set Number,Quantity\n3841-1,2\n10179-1,1\n", 2),
        (f"<INVENTORY>{ITEM.format('S', '3841-1', 0, '<QTY>3</QTY>')}</INVENTORY>", 3),
        ("Part,Color,Quantity\n3841,0,1\n", 0),  # As a part, that number is a pickaxe.
    ],
)
def test_the_sets_own_number_is_a_box(text, boxes):
    assert in_order(Stock.of(0, read_brick_list(text).text).counts) == in_order(Stock.of(boxes).counts)


def test_the_alternates_in_a_sets_inventory_are_not_owned_as_well():
    items = ITEM.format("P", 3004, 34, "<QTY>4</QTY>")
    items += ITEM.format("P", 3004, 34, "<QTY>4</QTY><ALTERNATE>Y</ALTERNATE>")
    assert read_brick_list(f"<INVENTORY>{items}</INVENTORY>").text == "1x2=4"


def test_each_shop_gets_its_own_numbers():
    parts = {Part("wall"): 1, Part("passage", pair=2): 2}
    assert rebrickable_csv(parts).split()[1:] == ["3023,71,1", "3069b,71,1", "6141,25,2"]
    assert "<ITEMID>3069</ITEMID>" in bricklink_xml(parts) and "<ITEMID>4073</ITEMID>" in bricklink_xml(parts)


@pytest.mark.parametrize(
    "text",
    [
        "Part,Color,Quantity\n3004,27,3\n3004,27,2\n3001,27,1\n",
        "Part,Color,Quantity,Is Spare\n3004,27,4,False\n3004,27,1,True\n3001,27,1,False\n3010,27,0,False\n",
        'My bricks\n\n"Quantity";"Colour";"Part"\n5,0;Lime;3004\n;;\n1;27;3001\n',
        "inventory_id\tpart_num\tcolor_id\tquantity\n9\t3004\t27\t5\n9\t3001\t27\t1",
        '<?xml version="1.0" encoding="UTF-16"?>\n<INVENTORY>'
        + ITEM.format("P", 3004, 34, "<QTY> 5 </QTY>")
        + ITEM.format("P", 3001, 34, "<MINQTY>-1</MINQTY>")
        + "</INVENTORY>",
    ],
)
def test_a_list_is_read_as_shops_and_spreadsheets_write_it(text):
    assert read_brick_list(text)[:3] == ("1x2=5, 2x4=1", (), ())


@pytest.mark.parametrize("quantity", ['"1,200"', "1.200", "1\xa0200", "\uff11\uff12\uff10\uff10"])
def test_a_quantity_may_be_written_as_a_spreadsheet_shows_it(quantity):
    assert read_brick_list(f"Part,Color,Quantity\n3004,27,{quantity}\nTotal,,1200")[:3] == ("1x2=1200", (), ())


@pytest.mark.parametrize("number", ['"3,004"', "3.004", "3 004", "3004.0"])
def test_a_parts_number_may_be_written_as_a_spreadsheet_shows_it(number):
    assert read_brick_list(f"Part,Color,Quantity\n{number},27,5").text == "1x2=5"


def test_what_has_no_use_is_named():
    listed = read_brick_list("Part,Color,Quantity\n3020,27,7\n3004,25,9\n3023,71,5\n3069b,71,3\n3023,4,1\n")
    assert listed.text == "other 1x2=9, wall=3"
    assert listed.notes(any_colour=True) == [
        "There is no use for 7 of part 3020 in colour 27, 1 of part 3023 in colour 4, 2 of part 3023 in colour 71."
    ]
    assert "9 of part 3004 in colour 25" in listed.notes(any_colour=False)[0]
    a_set = read_brick_list(f"<INVENTORY>{ITEM.format('S', 3004, 34, '')}</INVENTORY>")
    assert not a_set.text and len(a_set.foreign) == 1


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Part,Color,Quantity\n3004,27,5\n3004,27,many", "line 3: 'many' is not a quantity"),
        ("Part,Color,Quantity\n3004,27,1.000", "not a quantity"),
        ("Part,Color,Quantity\n3004,27,-2", "not a quantity"),
        ("Part,Color,Quantity\n3004,27", "line 2"),
        ("Part,Color,Quantity\n3004,2.7E+1,2", "not a colour"),
        ("Part,Color,Quantity\n3.00E+03,27,2", "not a part's number"),
        ("Part,Color,Quantity\n#N/A,27,2", "not a part's number"),
        ("3004,27,5", "headings"),
        ("Part,Color\n3004,27", "headings"),
        ("<INVENTORY><ITEM>", "cut off"),
        ("<svg/>", "begins with <INVENTORY>"),
        ("<INVENTORY><ITEM/></INVENTORY>", "item 1 has no ITEMID"),
        ('<!DOCTYPE a [<!ENTITY b "c">]><INVENTORY/>', "entities"),
    ],
)
def test_a_bad_list_is_refused_with_its_cause(text, cause, tmp_path):
    with pytest.raises(InputError, match=cause):
        read_brick_list(text)
    (tmp_path / "list.txt").write_text(text)
    with pytest.raises(FileError, match=r"list\.txt"):
        load_brick_list(tmp_path / "list.txt")


@pytest.mark.parametrize("use", ["other", "red", "border", "temple"])
def test_other_colours_serve_as_hedges_only_if_the_user_says_so(use):
    layout = CLASSIC.painted({"J11": "#", "K11": "#"})
    assert list_parts(layout, Stock.of(1, f"{use} 1x2=1")).buildable is False
    lent = Stock.of(1, f"{use} 1x2=1, any colour")
    assert list_parts(layout, lent).buildable and not tile_hedges(layout, lent).extra


def test_a_brick_is_not_lent_to_the_hedges_if_it_is_needed_elsewhere_or_comes_from_the_box():
    layout = Layout(("......", ".rr...", ".##...", "......"), spare_walls=0)
    assert list_parts(layout, Stock.of(0, "red 1x2=2, baseplate=1, any colour")).buildable
    assert sum(list_parts(layout, Stock.of(0, "red 1x2=1, baseplate=1, any colour")).missing.values()) == 1
    assert Part("hedge", "1x10") not in list_parts(layout, Stock.of(1, "red 1x2=2, any colour")).stock.counts


@pytest.mark.parametrize(("hedge", "missing"), [((".####.", ".####."), 0), ((".####.", "......", ".####."), 2)])
def test_wide_bricks_serve_where_hedges_are_that_thick(hedge, missing):
    for rows in ("......", *hedge, "......"), tuple(map("".join, zip("......", *hedge, "......", strict=True))):
        for own in "2x4=1", "2x2=2":
            assert len(tile_hedges(Layout(rows), Stock.of(0, own)).extra) == missing
