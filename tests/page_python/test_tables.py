"""A reader's table, through the one call that the page makes."""

import json
import re

import numpy as np
import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

from page_python.tables.fit import fit_line
from page_python.tables.report import respond
from pycore import best_fit, loss, noise, with_intercept
from tests.support.courses import ROOT

WORDS = yaml.safe_load((ROOT / "site_template" / "words.yml").read_bytes())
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
    assert [(row["line"], row["reason"]) for row in report(text)["skipped"]["rows"]] == [(8, "summary")]
    assert line_of("0,0\n1,2\n2,4\n3,6\n")["rows"] == "4"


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
