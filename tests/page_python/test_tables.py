"""A reader's table, through the one call that the page makes."""

import json
import re

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

from page_python.tables.columns import read_columns
from page_python.tables.fit import fit_line
from page_python.tables.report import respond
from page_python.tables.table import read_layout
from pycore import best_fit, loss, noise, with_intercept
from tests.support.worker import WORDS

ROWS = [(54.5, 182000.5), (71.25, 251500), (38, 9900.75), (120.5, 1410000), (88.1, -305250.2), (64, 2140)]
CLEAN = {"rows": "6", "slope": "14,175.9", "intercept": "−772,562"}


def report(text, **choices):
    answer = json.loads(
        json.dumps(
            respond({"text": text, "width": 600, "unnamed": "Column {number}", **choices}), allow_nan=False
        )
    )
    if "problem" in answer:
        assert set(re.findall(r"{(\w+)}", WORDS[f"own_data_problem_{answer['problem']['key']}"])) <= set(
            answer["problem"]["slots"]
        )
    return answer


def line_of(text, **choices):
    readouts = report(text, **choices)["fit"]["readouts"]
    return {name: readouts[name] for name in CLEAN}


def table(header, row, end="\n", swap=""):
    """ROWS in the format `row`; then, if asked, with its commas and points turned into `swap`."""
    marks = str.maketrans(",.", swap) if swap else {}
    return header + end.join(row.format(*pair).translate(marks) for pair in ROWS) + end


SAVED_AS = {
    "commas": table("area,price\n", "{},{}"),
    "spaces after commas": table("area, price\n", "{}, {}"),
    "semicolons and decimal commas": table("area;price\r\n", "{};{}", "\r\n", swap=".,"),
    "tabs": table("area\tprice\r", "{}\t{}", "\r"),
    "lined up with spaces": table("  area   price\n", "{:6} {:12}"),
    "spaces and decimal commas": table("area price\n", "{} {}", swap=".,"),
    "Markdown": table("| area | price |\n", "| {} | {} |"),
    "quoted thousands": table("area,price\n", '"{}","{:,}"'),
    "quoted decimal commas": table("area,price\n", '"{}";"{}"', swap=".,").replace(";", ","),
    "points for thousands": table("area;price\n", "{};{:,}", swap=".,"),
    "no-break spaces for thousands": table("area;price\n", "{};{:,} €", swap="\u00a0,"),
    "Swiss thousands": table("area;price\n", "{};CHF {:,}", swap="’."),
    "units": table("area\tprice\n", "{} m²\t${:,}"),
    "accounts": table("area\tprice\n", "{}\t{}").replace("-305250.2", "($305,250.20)"),
    "Excel's accounts": table("area\tprice\n", "{}\t ${:,} ").replace("$-305,250.2", "$(305,250.20)"),
    "a true minus and lakhs": table("area\tprice\n", "{}\t{}").replace("-305250", "−3,05,250"),
    "powers of ten": table("area,price\n", "{:e},{:.9E}"),
    "Excel's hint": table("\ufeffsep=;\narea;price\n", "{};{}"),
    "a title": table("House prices, 2024\nSource,survey 12\n\narea,price\n", "{},{}"),
    "a padded title": table("House prices;;\n;;\narea;price;\n", "{};{};"),
    "notes with numbers": table("latitude,longitude\n47.07,15.44\n\narea,price\n", "{},{}"),
    "no header": table("", "{},{}"),
    "a title and no header": table("House prices\n", "{},{}"),
    "years for a header": table("town,2019,2020\n", "Graz,{},{}"),
    "blank rows": table("\n\narea,price\n\n", "{},{}", "\n,\n\n"),
    "text columns": table("town,area,note,price,sold\n", '"Graz, AT",{},"a; ""b""\nc",{},2021-03-04'),
    "numbered rows": table(",area,price\n", "7,{},{}"),
    "an id first": table("House ID,area,price\n", "7,{},{}"),
    "Excel's short dates": table("a;b;c;area;price\n", "5-Jan;5 Jan;05. Mrz;{};{}"),
    "notes beside the table": table("area,price,,,\n", "{},{},,,").replace("500,,,", "500,,mean,9"),
}


@pytest.mark.parametrize("way", SAVED_AS)
def test_a_table_gives_the_same_line_however_it_was_saved(way):
    answer = report(SAVED_AS[way])
    assert line_of(SAVED_AS[way]) == CLEAN
    assert answer["skipped"]["count"] == 0 and not answer["doubt"]


def test_the_clean_line_is_the_best_fit():
    slope, intercept = best_fit(with_intercept([x for x, _ in ROWS]), [y for _, y in ROWS])
    assert (f"{slope:,.1f}", f"−{-intercept:,.0f}") == (CLEAN["slope"], CLEAN["intercept"])


def test_every_row_that_is_not_used_is_accounted_for():
    text = table("Houses\ntown,area,price\n,(m²),(€)\n", "Graz,{},{}")
    text += "Linz,n/a,5\nLinz,5,\nLinz,5,dear\nLinz,5,12k\nLinz,5,1,200\nLinz,inf,1\nTotal,436,1550291\n"
    answer = report(text)
    assert line_of(text) == CLEAN
    assert [column["name"] for column in answer["layout"]["columns"]] == ["area", "price"]
    assert answer["layout"]["title"] == [{"line": 1, "text": "Houses"}]
    assert [(row["line"], row["reason"], row["column"]) for row in answer["skipped"]["rows"]] == [
        (3, "not_number", "area"),
        (10, "missing", "area"),
        (11, "missing", "price"),
        (12, "not_number", "price"),
        (13, "other_unit", "price"),
        (14, "ragged", ""),
        (15, "not_number", "area"),
        (16, "summary", ""),
    ]
    assert all(f"own_data_skipped_{row['reason']}" in WORDS for row in answer["skipped"]["rows"])


@pytest.mark.parametrize("label", ["", "Gesamtergebnis", "Total sales"])
def test_a_last_row_that_sums_the_others_is_left_out_whatever_its_label(label):
    text = table("town,area,price\n", "Graz,{},{}") + f"{label},436.35,1550291.05\n"
    assert line_of(text) == CLEAN
    (row,) = report(text)["skipped"]["rows"]
    assert (row["line"], row["reason"]) == (8, "summary" if label else "adds_up")
    assert line_of(text, use_row=[[row["key"], True]])["rows"] == "7"
    assert line_of("0,0\n1,2\n2,4\n3,6\n")["rows"] == "4"


def doubtful(text):
    return {row["line"]: row["is_used"] for row in report(text)["skipped"]["rows"] if row["key"]}


def test_a_row_that_only_happens_to_add_up_is_used_until_the_reader_takes_it_out():
    text = "1,2.5\n2,5\n3,7.5\n4,10\n10,25\n"
    assert line_of(text)["rows"] == "5" and doubtful(text) == {5: True}
    assert line_of(f"x,y\n{text}", use_row=[["10,25", False]])["rows"] == "4"


@pytest.mark.parametrize(
    ("labels", "expected"),
    [
        (["Avg", "St dev", "Count"], {8: False, 9: False, 10: False}),
        (["Std. Dev.", "STDEV.P", "Min", "Max:"], {8: False, 9: False, 10: False, 11: False}),
        (["Class average"], {8: False}),
        (["Total Recall", "Up"], {8: True}),
        (["Max"], {8: True}),
        (["Max", "Mia"], {}),
        (["average", "average"], {8: True, 9: True}),
        (["Avg", "Linz", "Avg"], {8: False, 10: False}),
        (["Subtotal", "Linz", "Subtotal"], {8: False, 10: False}),
    ],
)
def test_rows_labelled_like_a_statistic(labels, expected):
    text = table("town,area,price\n", "Graz,{},{}") + "".join(f"{label},7,9\n" for label in labels)
    assert doubtful(text) == expected
    assert int(line_of(text)["rows"]) == 6 + len(labels) - list(expected.values()).count(False)


def test_only_a_row_that_has_both_numbers_can_be_put_in():
    text = "x,y\n1,2\n2,4\n3,6\n4,8k\n5,10,note\nTotal,30\n6k,\n"
    assert doubtful(text) == {5: False, 6: False}
    everything = [[line, True] for line in text.splitlines()]
    assert line_of(text, use_row=everything) == {"rows": "5", "slope": "2", "intercept": "0"}


@pytest.mark.parametrize(
    ("cells", "values"),
    [
        (["1 hour", "2 hours", "3 Hrs."], [1, 2, 3]),
        (["1 inch", "2 inches", "12 inches"], [1, 2, 12]),
        (["45 m2", "60m²", "72.5 m^2"], [45, 60, 72.5]),
        (["450 sq ft", "1,200 sq. ft.", "900 square feet"], [450, 1200, 900]),
        (["1 kilometre", "5 kilometres", "10 kilometres"], [1, 5, 10]),
        (["25:30", "59:45.0", "1:02:15"], [25.5, 59.75, 62.25]),
        (["$1,200", "$950", "$1,250,000"], [1200, 950, 1_250_000]),
        (["5 ms", "6 ms", "7 m"], [5, 6, np.nan]),
    ],
)
@pytest.mark.parametrize("separator", ["\t", ";"])
def test_a_column_beside_names(cells, values, separator):
    layout = read_layout(f"name{separator}size\n" + "".join(f"Flat 1 A{separator}{cell}\n" for cell in cells))
    names, numbers = read_columns(layout, layout.columns, decimal="point").values
    assert list(names) == ["Flat 1 A"] * 3 and list(numbers) == approx(values, nan_ok=True)


def test_the_reading_of_a_time_is_shown():
    answer = report("km,time\n5,25:30\n10,51:00\n")
    assert answer["fit"]["readouts"]["slope"] == "5.1"
    assert answer["times"] == [{"column": "time", "cell": "25:30", "value": "25.5"}]


def test_a_column_that_cannot_be_read_is_named_with_its_cell():
    answer = report("who\theight\trent\nAl\t\t$1,200\nBo\t5'11\"\t$1,300\nCy\t6'1\"\t$2,300\n")
    assert answer["problem"]["key"] == "one_column"
    assert answer["unread"][0] == {"column": "height", "line": 3, "text": "5'11\""}


def test_many_columns_of_numbers_words_and_gaps():
    text = (
        "kind,mass,sex,beak\nAdelie,3750,male,39.1\nGentoo,NA,,46\nAdelie ,heavy,None,\nGentoo,5000,male,47\n"
    )
    layout = read_layout(text + "Mean,4375,,44\n")
    contents = read_columns(layout, layout.columns)
    kind, mass, sex, beak = map(list, contents.values)
    assert [column.name for column in layout.columns] == ["kind", "mass", "sex", "beak"]
    assert (kind, sex) == (["Adelie", "Gentoo"] * 2, ["male", None, "None", "male"])
    assert mass + beak == approx([3750, np.nan, np.nan, 5000, 39.1, 46, np.nan, 47], nan_ok=True)
    assert [(note.row.line, note.column.name) for note in contents.unread] == [(4, "mass")]
    assert [(note.row.line, note.is_used) for note in contents.notes] == [(6, False)]


def test_a_table_of_words_alone():
    layout = read_layout("cap shape,safe\n" + "bell,yes\nvery flat,no\n" * 20 + "3,no\n")
    assert [(c.name, c.holds_numbers) for c in layout.columns] == [("cap shape", False), ("safe", False)]
    assert len(read_columns(layout, layout.columns).rows) == 41


def test_an_accountants_dash_is_zero():
    assert line_of("x,y\n0, $ -  \n1, $ 2.00 \n") == {"rows": "2", "slope": "2", "intercept": "0"}


def test_a_first_row_of_words_does_not_replace_the_header():
    answer = report(table("town,area,price\nLinz,unknown,unknown\n", "Graz,{},{}"))
    assert [column["name"] for column in answer["layout"]["columns"]] == ["area", "price"]
    assert answer["skipped"]["count"] == 1


def test_a_number_that_reads_two_ways_is_asked_about():
    text = "x;y\n1;1.200\n2;2.400\n3;3.600\n"
    assert report(text)["doubt"] == {
        "line": 2,
        "cell": "1.200",
        "point": "1.2",
        "comma": "1200",
        "assumed": "point",
    }
    assert (line_of(text)["slope"], line_of(text, decimal="comma")["slope"]) == ("1.2", "1200")


@pytest.mark.parametrize(
    ("text", "slope"),
    [
        ("x;y\n0,5;1.200\n1,5;2.400\n", "1200"),
        ("x\ty\n0.5\t1,200\n1.5\t2,400\n", "1200"),
        ("1,1.200\n2,2.400\n", "1.2"),
    ],
)
def test_the_rest_of_the_table_can_settle_it(text, slope):
    assert line_of(text)["slope"] == slope and not report(text)["doubt"]


def test_the_reader_chooses_the_columns_and_whether_there_is_a_header():
    text = "0,1,2\n1,10,5\n2,20,3\n3,30,1\n"
    assert [column["name"] for column in report(text)["layout"]["columns"]] == [
        "Column 1",
        "Column 2",
        "Column 3",
    ]
    assert line_of(text, has_header=True, x=1, y=2) == {"rows": "3", "slope": "−0.2", "intercept": "7"}


def test_a_column_whose_numbers_start_late_is_offered():
    text = "a,b,c\n" + "".join(f"{i},{2 * i},{3 * i if i >= 500 else ''}\n" for i in range(1000))
    assert line_of(text, x=0, y=2) == {"rows": "500", "slope": "3", "intercept": "0"}


@pytest.mark.parametrize(
    ("text", "key"),
    [
        ("\n \n", "empty"),
        ("x,y\n", "no_numbers"),
        ("day,price\n2024-01-01,5\n2024-01-02,6\n", "one_column"),
        ("x,y\n1,2\n", "one_row"),
        ("x,y\n1,\n,2\n", "no_rows"),
        ("x,y\n0.1,2\n0.1,3\n0.1,5\n", "constant_x"),
        ("x,y\n1,1,200\n2,2,400\n", "short_header"),
        ('x,y,note\n1,2,"oops\n2,4,a\n3,6,b\n', "open_quote"),
        ("x,y\n1,1e200\n2,-1e200\n3,1e200\n", "out_of_range"),
        ("PK\x03\x04\x14\0", "not_text"),
        ("x\0,\0y\0", "unreadable"),
        pytest.param("1," * 2000, "too_wide", id="wide"),
        pytest.param("a" * 200_000, "long_cell", id="long"),
    ],
)
def test_what_cannot_be_fitted_is_explained(text, key):
    assert report(text)["problem"]["key"] == key


@pytest.mark.parametrize(
    ("y", "verdict"),
    [
        (np.arange(40) + noise(40), "useful"),
        ([0, 1, 1, 0] * 10, "useless"),
        ([7] * 40, "constant_y"),
        ([1, 2, 4], "too_few"),
    ],
)
def test_the_verdict(y, verdict):
    assert report("".join(f"{i},{value}\n" for i, value in enumerate(y)))["fit"]["verdict"]["key"] == verdict
    assert f"own_data_verdict_{verdict}" in WORDS


@pytest.mark.parametrize(("x_from", "x_unit"), [(1990, 1), (1.7e9, 60), (0, 1e-12), (5e6, 1e5), (0, 1e150)])
@pytest.mark.parametrize("y_unit", [1, 1e7, 1e-11])
def test_descent_reaches_the_best_fit_in_any_units(x_from, x_unit, y_unit):
    x, y = x_from + x_unit * np.arange(30), y_unit * (50 + np.arange(30) + noise(30, 4))
    fit, best = fit_line(x, y), best_fit(with_intercept(x), y)
    assert [fit.slope, fit.intercept] == approx(best, rel=1e-9, abs=0)
    assert fit.loss == approx(loss(best, with_intercept(x), y), rel=1e-6, abs=0)
    assert fit.loss < fit.unseen_loss < fit.guessing_loss


CELLS = st.sampled_from(
    ["1", "2", "-3.5", "4,25", "1,200", "1e308", "5e-324", "", "x", '"', "Total", "2020", "$", "٣", "²"]
)


@given(
    st.lists(st.lists(CELLS, max_size=4), max_size=8),
    st.sampled_from(",;\t |"),
    st.sampled_from([None, True, False]),
)
def test_any_text_gets_a_fit_or_a_reason(rows, separator, has_header):
    answer = report("\n".join(map(separator.join, rows)), has_header=has_header)
    assert ("fit" in answer) != ("problem" in answer)
