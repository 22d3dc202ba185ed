import pytest

from ensemble_gui.data import DataError, ReadOptions, read_text

HEADER = "length,mass,kind\n"
BODY = "1.5,20,big cat\n2.25,31,dog\n3,47,dog\n0.5,12,big cat\n"
CLEAN = HEADER + BODY
COLUMNS = {
    "length": ["1.5", "2.25", "3", "0.5"],
    "mass": ["20", "31", "47", "12"],
    "kind": ["big cat", "dog", "dog", "big cat"],
}
SPACED = CLEAN.replace("big cat", '"big cat"').replace(",", "   ")
SAME_TABLE = {
    "semicolons": CLEAN.replace(",", ";"),
    "decimal commas": CLEAN.replace(",", ";").replace(".", ","),
    "tabs": CLEAN.replace(",", "\t"),
    "runs of spaces": SPACED,
    "spaces, a tab and decimal commas": SPACED.replace('   "', '\t"').replace(".", ","),
    "padded cells": CLEAN.replace(",", " ,  "),
    "single quotes": CLEAN.replace("big cat", "'big cat'"),
    "Windows line ends": CLEAN.replace("\n", "\r\n"),
    "old Mac line ends": CLEAN.replace("\n", "\r"),
    "title": "Pets, weighed\n\n" + CLEAN,
    "title over spaces": "Some pets weighed\n" + SPACED,
    "export details": "Exported:,2024-01-31\nRows,4\n\n" + CLEAN,
    "separator hint": "sep=;\n" + CLEAN.replace(",", ";"),
    "group names": "size,size,other\n" + CLEAN,
    "units": HEADER + "m,kg,\n" + BODY,
    "commented header": "# " + SPACED,
    "comment among the data": CLEAN.replace("3,47", "# new scales\n3,47"),
    "repeated header": CLEAN.replace("3,47", HEADER + "3,47"),
    "total": CLEAN + "Total,110,\n",
    "notes below": CLEAN + "\nSource: the vet,,\n,,unchecked\n",
    "empty rows": CLEAN.replace("3,47", "\n  \n3,47") + ",,\n,,\n",
    "empty columns": "".join(f",{line},,\n" for line in CLEAN.splitlines()),
    "Markdown": CLEAN.replace(HEADER, HEADER + "---,---,---\n").replace(",", " | "),
}


def shown(table):
    return {column.name: [column.text(value) for value in column.values] for column in table.columns}


@pytest.mark.parametrize("trait", SAME_TABLE)
def test_it_reads_as_the_clean_table_and_again_from_its_own_reading(trait):
    table = read_text(SAME_TABLE[trait])
    assert shown(table) == COLUMNS
    assert table.skipped_rows == 0
    assert shown(read_text(SAME_TABLE[trait], options=table.reading)) == COLUMNS


def test_rows_keep_their_line_numbers_and_skipped_ones_are_listed():
    table = read_text('Pets\n\nx,kind\n1,"two\nlines"\n\n2,b\n4,b\nTotal,\n')
    assert table.row_numbers.tolist() == [4, 7, 8]
    assert table.reading.header_row == 3
    assert table.notes == (
        "Skipped 1 row above the header (row 1).",
        "Skipped 1 row of totals or notes below the data (row 9).",
        "Skipped 1 row with nothing in any cell (row 6).",
    )


@pytest.mark.parametrize(
    ("text", "names", "rows"),
    [
        (BODY, ["c1", "c2", "c3"], 4),
        ("1,5;2,5\n3,5;4,1\n", ["c1", "c2"], 2),
        ("red,yes\nblue,no\nred,no\nblue,yes\n", ["c1", "c2"], 4),
        ("colour,ripe\nred,yes\nblue,no\nred,no\n", ["colour", "ripe"], 3),
        (",colour,ripe\n0,red,yes\n1,blue,no\n2,red,no\n", ["c1", "colour", "ripe"], 3),
        ('x y\n"a" 1 2\n"b" 3 4\n', ["c1", "x", "y"], 2),
        ("land,2019,2020\nA,1.5,3\nB,2,7\n", ["land", "2019", "2020"], 2),
        ("x,y\noops,A\n2,B\n3,A\n4,B\n", ["x", "y"], 4),
        ("x,y\n1,A\n2,B\n3,A\n,C\n", ["x", "y"], 4),
        ("\ufeffx,x,x_1\n1,2,3\n", ["x", "x_2", "x_1"], 1),
    ],
)
def test_the_header_is_told_from_the_data(text, names, rows):
    table = read_text(text)
    assert [column.name for column in table.columns] == names
    assert len(table.row_numbers) == rows


def test_options_overrule_detection():
    assert list(shown(read_text("5:9\n1:2\n", options=ReadOptions(header_row=1, separator=":")))) == [
        "5",
        "9",
    ]
    assert shown(read_text("a,b\nc,d\n", options=ReadOptions(header_row=0)))["c1"] == ["a", "c"]


def test_a_short_row_has_gaps_and_a_long_one_is_skipped():
    table = read_text(CLEAN.replace("2.25,31,dog", "2.25,31").replace("3,47", "3,5,47"))
    assert shown(table)["kind"] == ["big cat", "missing", "big cat"]
    assert table.skipped_rows == 1
    assert "(row 4)" in table.notes[0]
    assert "row 3" in table.notes[1]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (" \n\n", "every row is empty"),
        (HEADER, "no rows of data"),
        ("x\n1\n2\n", "Only one column"),
        ("x,y\n1,5,2,5\n3,5,4,5\n", "row 2 has 4 cells for 2 columns"),
        (CLEAN.replace("2.25", '"2.25'), "Line 3 has a quotation mark"),
        ('[{"x": 1, "y": 2}]', "JSON"),
    ],
)
def test_what_is_no_table_is_refused(text, cause):
    with pytest.raises(DataError, match=cause):
        read_text(text)
