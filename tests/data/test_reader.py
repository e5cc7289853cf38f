import re
from io import BytesIO
from zipfile import ZipFile

import numpy as np
import pytest
from openpyxl import Workbook
from pandas.testing import assert_frame_equal

import data
from core.messages import InputError
from data import limits

ROWS = [
    ["share", "mass", "result"],
    [0.125, 3750.5, "yes"],
    [0.5, 980, "no"],
    [0.07, 1234567.25, "yes"],
    [0.33, 4200, "no"],
    [0.9, 15.5, "yes"],
]
SAMPLE = "".join(",".join(map(str, row)) + "\n" for row in ROWS)
GERMAN = SAMPLE.replace(",", ";").replace(".", ",")
TABS = SAMPLE.replace(",", "\t")
CHINESE = "密度,含糖率,好瓜\n0.697,0.46,是\n0.243,0.267,否\n0.774,0.376,是\n"


def read(text, **options):
    return data.read_table(text if isinstance(text, bytes) else text.encode(), "t.csv", **options)


def column(*cells, separator="\t"):
    return read(
        "".join(f"{a}{separator}{b}\n" for a, b in zip(("x", *cells), "yababab", strict=False))
    )["x"]


def workbook(rows, notes=False, **cells):
    book = Workbook()
    for row in rows:
        book.active.append(row)
    for place, value in cells.items():
        book.active[place] = value
    if notes:
        book.create_sheet("Notes", 0).append(["Measured in May"])
    book.save(buffer := BytesIO())
    return buffer.getvalue()


def sheets(**tables):
    book = Workbook()
    for name, rows in tables.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(buffer := BytesIO())
    return buffer.getvalue()


CODEBOOK = [[f"name {c}", f"What {c} means", "number"] for c in "abcdefghijklmnop"]
LOOKUP = [[i, i * i] for i in range(50)]

VARIANTS = {
    "decimal commas": GERMAN,
    "thousands points": GERMAN.replace("3750", "3.750").replace("4200", "4.200"),
    "thousands spaces": GERMAN.replace("1234567", "1\u00a0234\u00a0567"),
    "thousands commas": TABS.replace("1234567", "1,234,567").replace("4200", "4,200"),
    "quoted thousands": SAMPLE.replace("4200", '"4,200"'),
    "percent": re.sub(r"(?m)^0\.\d+", lambda m: f"{float(m[0]) * 100:g}%", SAMPLE),
    "currency": re.sub(r",(\d)", r",$\1", SAMPLE),
    "title": "My survey, May 2024\n\n" + SAMPLE,
    "padded title": "Survey;;\n;;\n" + GERMAN,
    "export details": "Source: lab\nRows,5\n\n" + SAMPLE,
    "separator line": "sep=;\n" + GERMAN,
    "units row": SAMPLE.replace("result\n", "result\n(1),g,\n"),
    "dashes for units": SAMPLE.replace("result\n", "result\n-,-,\n"),
    "full-width digits": SAMPLE.replace("0.125", "０．１２５"),
    "NUL after a word": SAMPLE.replace("no", "no\0", 1),
    "totals row": SAMPLE + "Total,1243513.25,\n",
    "empty rows": SAMPLE.replace("no\n", "no\n\n  \n,,\n"),
    "label spellings": SAMPLE.replace("15.5,yes", "15.5,  YES "),
    "spaces after commas": SAMPLE.replace(",", ", ").replace("no", '"no"'),
    "aligned": "".join(f"{a:>8}{b:>12}{c:>8}\n" for a, b, c in ROWS),
    "trailing separators": SAMPLE.replace("yes", "yes,").replace("no", "no,"),
    "code fence": f"```csv\n{SAMPLE}```\n",
    "Windows": SAMPLE.replace("\n", "\r\n").encode("utf-8-sig"),
    "old Mac": SAMPLE.replace("\n", "\r"),
    "UTF-16": TABS.encode("utf-16"),
    "distinct units": SAMPLE.replace("result\n", "result\n%,kg,-\n"),
    "curly quotes": re.sub(r"[^,\n]+", r"“\g<0>”", SAMPLE),
    "curly single quotes": SAMPLE.replace("no", "‘no’"),
    "curly quotes round a comma": SAMPLE.replace("3750.5", "“3,750.5”"),
    "curly among straight quotes": SAMPLE.replace("980", "„980“").replace("no", '"no"'),
    "no-break padding": SAMPLE.replace(",", ",\u00a0").replace("no", '"no"'),
    "no-break alignment": SAMPLE.replace(",", "\u00a0 \u00a0"),
    "spaces and decimal commas": GERMAN.replace(";", " "),
    "NumPy's header": "# Survey of May, by post\n# " + SAMPLE.replace(",", " "),
    "a larger codebook": sheets(Codes=CODEBOOK, Data=ROWS, Summary=[["mean", 2], ["sd", 1]]),
    "workbook": workbook(ROWS),
    "workbook with notes": workbook([["Survey"], [], *([None, *r] for r in ROWS)], notes=True),
}


@pytest.mark.parametrize("name", VARIANTS)
def test_the_same_table_reads_the_same_however_it_is_written(name):
    frame = read(VARIANTS[name])
    assert [list(frame.columns), *frame.to_numpy().tolist()] == ROWS


@pytest.mark.parametrize("separator", "\t;|")
@pytest.mark.parametrize("title", ["", "Survey, May\n"])
@pytest.mark.parametrize("names", [("Mass, kg", "y"), ("Mass,kg", "Height,m"), ("x", "Height, m")])
@pytest.mark.parametrize(
    "rows",
    [
        [[1.5, 0.1], [2.5, 1.2], [3.25, 0.4]],
        [[1.5, 0], [2.5, 1], [3.25, 0]],
        [["yes", 1.5], ["no", 2.5], ["no", 3.25]],
        [["Li, A", 1.5], ["Wu, B", 2.5], ["Xu, C", 3.25]],
    ],
)
def test_commas_inside_cells_do_not_divide_columns(separator, title, names, rows):
    lines = (separator.join(map(str, row)).replace(".", ",") for row in [names, *rows])
    frame = read(title + "\n".join(lines))
    assert (tuple(frame.columns), frame.to_numpy().tolist()) == (names, rows)


@pytest.mark.parametrize(
    "text",
    [
        "id,tags,y\n1,2;3,0\n2,4;5,1\n3,2;5,0\n",
        "1.5,a;b,0\n2.5,a;c,1\n3.5,b;c,0\n",
        "a,\tb,\ty\n1,\t2,\t0\n3,\t4,\t1\n5,\t6,\t0\n",
        "id,body mass\n1,5 kg\n2,7 kg\n3,6 kg\n",
        'id,"a;b"\n1,"2;3"\n2,"4;5"\n3,"2;5"\n',
    ],
)
def test_other_separators_inside_cells_do_not_divide_columns(text):
    assert read(text).attrs["separator"] == ","


def test_typeset_text_equals_typed_text():
    assert list(column("don’t\u00a0know", "don't know", "a “b”")) == [*["don't know"] * 2, 'a "b"']


@pytest.mark.parametrize("title", ["Survey", "# Exam scores of May 2024", "#My data"])
def test_a_title_above_bare_columns_is_left_out(title):
    frame = read(title + "\n1.5 2.5 0\n3.5 4.5 1\n5.5 1.5 0\n")
    assert frame.to_numpy().tolist() == [[1.5, 2.5, 0], [3.5, 4.5, 1], [5.5, 1.5, 0]]


def test_a_mistyped_first_example_does_not_replace_the_header():
    frame = read("mass,passed\nabout 1.5,0\n2.5,1\n3.5,0\n4.5,1\n")
    assert (list(frame.columns), len(frame)) == (["mass", "passed"], 4)


def test_a_sheet_can_be_chosen_by_name():
    content = sheets(Squares=LOOKUP, Data=ROWS)
    assert read(content, sheet="Data").to_numpy().tolist() == ROWS[1:]
    with pytest.raises(InputError, match=r"no sheet “Dta”.*Squares, Data"):
        read(content, sheet="Dta")


def test_a_sheet_of_categories_is_a_table_too():
    rows = [["colour", "edible"], *[["red", "no"], ["brown", "yes"]] * 5]
    assert read(sheets(Counts=[["red", 5], ["brown", 5]], Data=rows)).attrs["sheet"] == "Data"


@pytest.mark.parametrize("encoding", ["gbk", "utf-16", "utf-8-sig"])
def test_chinese_survives_its_encodings(encoding):
    assert_frame_equal(read(CHINESE.encode(encoding)), read(CHINESE))


def test_a_word_far_down_the_file_decides_the_encoding():
    text = "x,y\n" + "1.5,abcdefghij\n" * 20_000 + "2.5,这是一个好瓜\n" * 3
    assert read(text.encode("gbk"))["y"].iloc[-1] == "这是一个好瓜"


def test_two_chinese_labels_among_many_numbers_are_recognised():
    text = "a,b,y\n" + "".join(f"{i / 7:.2f},{i},{'是否'[i % 2]}\n" for i in range(300))
    assert set(read(text.encode("gbk"))["y"]) == {"是", "否"}


@pytest.mark.parametrize("encoding", ["utf-8", "gbk", "utf-16"])
@pytest.mark.parametrize("name", ["x", "xx", "xxx"])
def test_a_character_cut_by_the_sample_does_not_change_the_encoding(encoding, name):
    word = "这是一个很好的西瓜" * 9
    frame = read((f"{name},y\n" + f"1,{word}\n" * 1000).encode(encoding))
    assert set(frame["y"]) == {word}


def test_what_was_skipped_is_recorded():
    attrs = read("Survey\n" + GERMAN + "Total;1;\n").attrs
    assert attrs["skipped"] == ("Survey", "Total 1")
    assert (attrs["header"], attrs["separator"], attrs["decimal"]) == (True, ";", ",")


@pytest.mark.parametrize("first", ["1,2,a", "?,2,a", ",,a", "1,,", "oops,2,a", "1,2,rare"])
def test_an_odd_first_row_of_a_headerless_file_is_kept(first):
    frame = read(first + "\n3,4,b\n5,6,a\n7,8,b\n")
    assert (list(frame.columns), len(frame)) == ([0, 1, 2], 4)


def test_the_header_guess_can_be_overridden():
    assert list(read("1,2\n3,4\n5,6\n", header=True).columns) == ["1", "2"]
    assert len(read(SAMPLE, header=False)) == len(ROWS)


@pytest.mark.parametrize("names", ["0,1,2", "2019,2020,2021", "<b>x</b>,$a$,=1+1", 'a"b,c,d'])
def test_unusual_names_are_a_header(names):
    assert list(read(names + "\n1.5,2.5,0\n3.5,4.5,1\n").columns) == names.split(",")


def test_repeated_and_empty_names_become_distinct():
    assert list(read("x,x,,x (2)\n1,2,3,4\n5,6,7,9\n").columns) == ["x", "x (3)", "2", "x (2)"]


def test_gaps_are_nan_and_infinities_survive():
    values = column("1.5", "?", "-", "inf", "-Infinity", "#N/A")
    np.testing.assert_array_equal(values, [1.5, np.nan, np.nan, np.inf, -np.inf, np.nan])


def test_none_and_minus_are_labels_among_words():
    assert list(column("None", "+", "-")) == ["None", "+", "-"]


def test_a_cell_may_hold_a_line_break():
    assert list(read('x,y\n1,"a\nb"\n2,c\n3,c\n')["y"]) == ["a\nb", "c", "c"]


def test_a_stored_number_is_never_read_as_thousands():
    frame = read(workbook([["a", "b"], [1.234, "1,5"], [2.345, "2,5"]]))
    assert frame.to_numpy().tolist() == [[1.234, 1.5], [2.345, 2.5]]


FAULTS = {
    "empty": (b"", "no rows"),
    "blank": (" \n\n", "no rows"),
    "only a header": ("a,b,c\n", "no rows"),
    "picture": (b"\x89PNG\r\n\x1a\n" + bytes(range(256)) * 4, "not a table"),
    "cut workbook": (workbook(ROWS)[:-300], "damaged"),
    "old workbook": (b"\xd0\xcf\x11\xe0" + bytes(500), "XLSX"),
    "short row": (SAMPLE.replace("0.33,", "\n"), "Line 6 has 2 cells"),
    "long row": (SAMPLE.replace("980", "9,80"), "Line 3 has 4 cells"),
    "short first row": ("1,2\n3,4,0\n5,6,1\n7,8,0\n", "Line 1 has 2 cells"),
    "bare decimal commas": ("x,y\n7,5,0\n2,5,1\n4,5,0\n", "Line 1 has 2 cells"),
    "comma or space": ("1,5 yes\n2,5 no\n3,5 yes\n", "“3,5 yes”, a comma could be"),
    "title or names": ("My data\n1.5 2 0\n3.5 4 1\n2.5 1 0\n", "Line 1 has 2 words.*title"),
    "one column": ("Mass (kg)\n1.5\n2.25\n3.5\n1200.5\n4\n", "at least two"),
    "two tables": (sheets(Squares=LOOKUP, Data=ROWS), "hold a table: Squares, Data"),
    "open quote": (SAMPLE + "1,2,no\n" * 200 + '1,2,"no\n' + "1,2,yes\n" * 9, "never closed"),
    "1,234": ("mass\ty\n1,234\ta\n2,500\tb\n", "“mass”, 1,234 could mean 1234 or 1.2340"),
    "1.234": ("mass;y\n1.234;a\n2.500;b\n", "“mass”, 1.234 could mean"),
    "some percent": ("x,y\n12%,a\n13,b\n", "13 without a percent sign"),
    "far cell": (workbook(ROWS, XFD1048576=1), "more than 500,000 rows"),
    "sparse sheet": (workbook(ROWS, SF400000=1), "too large an area"),
    "rows": ("1,0\n" * 500_100, "more than 500,000 rows"),
    "columns": (("1," * 500 + "0\n") * 3, "more than 500 columns"),
}


@pytest.mark.parametrize("name", FAULTS)
def test_a_file_that_cannot_be_read_safely_gets_its_cause(name):
    content, cause = FAULTS[name]
    with pytest.raises(InputError, match=cause):
        read(content)


def test_the_row_limit_counts_only_data(monkeypatch):
    monkeypatch.setattr(limits, "MAX_ROWS", 5)
    assert len(read("Title\n" + SAMPLE + ",,\n" * 100)) == 5
    with pytest.raises(InputError, match="more than 5 rows"):
        read(SAMPLE + "1,2,no\n")


def test_sizes_are_limited_packed_and_unpacked(monkeypatch):
    with pytest.raises(InputError, match="larger than 50 MB"):
        read(bytes(limits.MAX_BYTES + 1))
    monkeypatch.setattr(limits, "MAX_UNPACKED_BYTES", 1000)
    with pytest.raises(InputError, match="unpacks"):
        read(workbook(ROWS))


def test_a_sheet_whose_cells_have_no_addresses_is_measured_too():
    source = ZipFile(BytesIO(workbook(ROWS, A900000=1)))
    with ZipFile(buffer := BytesIO(), "w") as copy:
        for name in source.namelist():
            copy.writestr(name, re.sub(rb'<c r="\w+"', b"<c", source.read(name)))
    with pytest.raises(InputError, match="more than 500,000 rows"):
        read(buffer.getvalue())
