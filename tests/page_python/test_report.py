"""The class report's rules, on a course of three questions."""

import html
import io
import json
import re
import zipfile

import pytest
from bs4 import BeautifulSoup
from hypothesis import given, settings
from hypothesis import strategies as st

from builder.read.words import interface_words
from page_python.report.make import make_report, read_uploads
from page_python.report.uploads import Upload
from tests.support.hand_ins import START, entry, hand_in, rows_of, zipped

WORDS = interface_words()
QUIZ, STEP, CODE = "first/direction", "first/step", "second/double"


def question(key, **fields):
    plain = {"fingerprint": "aaaa", "options": None, "mistakes": {}, "wrong_values": []}
    return {"key": key, "title": f"About {key}", **plain, **fields}


def outline(grading="participation"):
    quiz = question(
        QUIZ, options={"down": True, "up": False, "stay": False}, mistakes={"up": "Went up", "stay": "Stayed"}
    )
    halved = {"name": "half", "field": "f", "value": -1.5, "tolerance": 0.01}
    step = question(STEP, mistakes={"half": "Left out the 2"}, wrong_values=[halved])
    lessons = [
        {"slug": "first", "title": "First", "graded": True, "questions": [quiz, step]},
        {"slug": "second", "title": "Second", "graded": True, "questions": [question(CODE)]},
        {"slug": "third", "title": "Third", "graded": True, "questions": []},
        {"slug": "primer", "title": "Primer", "graded": False, "questions": [question("primer/extra")]},
    ]
    course = {"id": "tiny", "title": "Tiny", "language": "en", "direction": "ltr"}
    return {**course, "grading": grading, "lessons": lessons}


class Made:
    def __init__(self, files, course):
        uploads = [Upload(path, len(data), lambda data=data: data) for path, data in files.items()]
        self.report = make_report(read_uploads(uploads), course, WORDS, "")
        self.left_out = dict(each.split(": ", 1) for each in self.report.left_out)
        if self.report.learners:
            self.marks = rows_of(self.report.files["marks.csv"])
            self.names = [row["name"] for row in self.marks]
            sheet = rows_of(self.report.files["mistakes.csv"])
            self.mistakes = [(row["mistake"], int(row["learners"]), int(row["mended"])) for row in sheet]
            self.page = BeautifulSoup(self.report.files["report.html"], "html.parser")

    def section(self, name):
        return self.page.select_one(f"#report-{name}").get_text(" ")


def report(files, grading="participation"):
    return Made(files, outline(grading))


def of_class(**works):
    return {f"{name}.json": hand_in(name, work) for name, work in works.items()}


def format_1(work):
    return json.dumps({"format": "foghill-work", "version": 1, "course": "tiny", "work": work}).encode()


def test_it_opens_on_the_commonest_mistake_and_counts_each_learner_once():
    made = report(
        of_class(
            a={QUIZ: entry("up@1", "up@1", True), STEP: entry("half")},
            b={QUIZ: entry("stay@2", "up@1")},
            c={QUIZ: entry("up@1", True, "up@1"), STEP: entry("(number_sign)", True)},
            d={QUIZ: entry(True)},
        )
    )
    assert made.mistakes == [
        ("Went up", 3, 1),
        ("Stayed", 1, 0),
        ("Left out the 2", 1, 0),
        ("The right size, with the wrong sign.", 1, 1),
    ]
    order = [each["id"] for each in made.page.select("section")]
    assert order == ["report-reteach", "report-questions", "report-help", "report-learners"]
    top = made.page.select_one(".report-mistakes > li")
    assert "3 of 4 learners" in top.text
    assert [link.text for link in top.select("a")] == ["b", "c"]
    assert "25% right first time" in made.page.select_one(".report-questions > li").text
    assert "own claim" in made.page.text


def test_a_mistake_is_one_through_rewording_reordering_and_variants():
    varied = entry("up@1", variant=3, practice=4, response="Left")
    varied["checks"][0]["variant"] = 3
    made = report(of_class(a={QUIZ: entry("older@1")}, b={QUIZ: entry("up@2")}, c={QUIZ: varied}))
    assert made.mistakes == [("Went up", 3, 0)]
    shown = made.page.select(".report-learner")[2].text
    assert "Variant 3" in shown and "practice, on variant 4" in shown and "Answer: Left" in shown


def test_practice_that_was_only_begun_is_not_called_the_answer():
    made = report(of_class(a={QUIZ: entry("up@1", variant=3, practice=4)}))
    shown = made.page.select_one(".report-learner").text
    assert "Variant 3" in shown and "practice" not in shown


@pytest.mark.parametrize(
    ("grading", "expected"),
    [("participation", ["66.67", "100", "0", "100"]), ("correct", ["33.33", "50", "0", "100"])],
)
def test_marks_follow_the_grading(grading, expected):
    work = {QUIZ: entry(True), STEP: entry(False, True), CODE: {"code": "1"}}
    work |= {"third/(end)": {"read": True}, "primer/extra": entry(True), "first/renamed": entry(True)}
    (row,) = report(of_class(a=work), grading).marks
    assert [row[each] for each in ("mark", "mark_first", "mark_second", "mark_third")] == expected
    assert (row["questions_done"], row["right_first_time"]) == ("2", "1")


def test_who_is_stuck_and_who_has_not_started():
    works = {"stuck": {CODE: entry(False, False, False)}, "early": {CODE: entry(False, False)}}
    works |= {"through": {CODE: entry(False, False, False, True)}, "idle": {CODE: {"code": "1"}}}
    made = report(of_class(**works))
    assert [link.text for link in made.page.select("#report-help a")] == ["stuck", "idle"]
    assert made.page.select_one(made.page.select_one("#report-help a")["href"]).text == "stuck"


def test_changed_and_removed_questions_are_listed_and_first_checks_stand():
    work = {
        STEP: entry(True, fingerprint="0ld0"),
        CODE: entry(False, True, fingerprint="0ld0"),
        QUIZ: entry("down@0", answer=["down"], fingerprint="0ld0"),
        "first/renamed": entry(True),
    }
    made = report(of_class(a=work), "correct")
    assert all(key in made.section("changed") for key in work)
    assert [row["class"] for row in made.page.select(".report-work > li")] == [
        ["later"],
        ["first"],
        ["wrong"],
    ]
    assert (made.mistakes, made.marks[0]["mark"]) == ([], "33.33")


def test_format_1_shows_the_mistakes_that_stand():
    wrong = {"result": "wrong", "firstRight": False}
    made = report(
        {
            "Ada/tiny-work.json": format_1(
                {QUIZ: {**wrong, "answer": ["up"]}, STEP: {**wrong, "answer": ["f=−1,5"]}}
            )
        }
    )
    assert (made.names, made.mistakes) == (["Ada"], [("Went up", 1, 0), ("Left out the 2", 1, 0)])


def test_with_no_course_it_says_so_and_gives_no_marks():
    files = of_class(
        a={QUIZ: entry("up@1", response="Up")}, b={QUIZ: entry("up@1", True), STEP: entry("half", True)}
    )
    made = Made({"stray.json": hand_in("c", {}, course="other"), **files}, None)
    assert made.mistakes == [("Answered “Up”.", 2, 1), ("The mistake that the course calls half.", 1, 1)]
    assert [(row["mark"], row["questions_done"]) for row in made.marks] == [("", "1"), ("", "2")]
    assert "without the course" in made.page.text
    assert list(made.left_out) == ["stray.json"]


def moodle(name, number, file="tiny-work.json"):
    return f"{name}_{number}_assignsubmission_file/{file}"


OLD, NEW = {QUIZ: entry(True)}, {QUIZ: entry(True), STEP: entry(True, at=START + 50)}
ELSE = {QUIZ: entry(True, at=START + 7)}
WHO = {
    "one id": (
        {
            "a.json": hand_in("Ada", NEW, "1", exported=START + 9),
            "b.json": hand_in("Ad", OLD, "1", exported=START),
        },
        {"Ada": 2},
    ),
    "one name": (
        {"a.json": hand_in("Sam", OLD, "1"), "b.json": hand_in("sam", NEW, "2")},
        {"Sam (1)": 1, "sam (2)": 2},
    ),
    "a borrowed file": (
        {moodle("Ada", 1): hand_in("", OLD, "1"), moodle("Bo", 2): hand_in("", OLD, "1")},
        {"Ada": 1, "Bo": 1},
    ),
    "two assignments": (
        {moodle("Ada", 1): hand_in("", OLD, "1", exported=START), moodle("Ada", 7): hand_in("", NEW, "1")},
        {"Ada": 2},
    ),
    "two computers": (
        {
            moodle("Ada", 1): hand_in("", OLD, "1", exported=START),
            moodle("Ada", 1, "b.json"): hand_in("", NEW, "2"),
        },
        {"Ada": 2},
    ),
    "a group": (
        {moodle("Team", 1): hand_in("Ada", OLD), moodle("Team", 1, "b.json"): hand_in("Bo", NEW)},
        {"Ada": 1, "Bo": 2},
    ),
    "namesakes in Moodle": (
        {moodle("Sam", 1): format_1(OLD), moodle("Sam", 2): format_1(OLD)},
        {"Sam (1)": 1, "Sam (2)": 1},
    ),
    "Moodle with no folders": (
        {"Zoë O'Neil_12_assignsubmission_file_tiny-work.json": format_1(OLD)},
        {"Zoë O'Neil": 1},
    ),
    "Canvas": (
        {
            "leesam_LATE_12_345_tiny-work.json": format_1(OLD),
            "leesam_LATE_12_346_tiny-work-1.json": format_1(NEW),
            "anon_aB3dE_9_w.json": format_1(OLD),
        },
        {"anon_aB3dE": 1, "leesam": 2},
    ),
    "folders": ({"7b/Ada/work.json": format_1(OLD), "7b/Bo/work.json": format_1(OLD)}, {"Ada": 1, "Bo": 1}),
    "file names": (
        {"7b/ada.json": format_1(OLD), "7b/tiny-work-Bo.json": format_1(OLD)},
        {"ada": 1, "Bo": 1},
    ),
    "downloads": (
        {
            "tiny-work.json": format_1(OLD),
            "tiny-work (1).json": format_1(ELSE),
            "tiny-work (2).json": format_1(NEW),
        },
        {"tiny-work (1)": 1, "tiny-work (2)": 2},
    ),
    "both formats": ({"Ada.json": format_1(OLD), "new.json": hand_in("Ada", NEW)}, {"Ada": 2}),
}


@pytest.mark.parametrize("case", WHO)
def test_who_is_who(case):
    files, expected = WHO[case]
    for ordered in (files, dict(reversed(files.items()))):
        made = report(ordered)
        assert {row["name"]: int(row["questions_done"]) for row in made.marks} == expected
        assert len(made.left_out) == len(files) - len(expected)


def test_pasted_text_in_an_lms_zip():
    text = hand_in("", {CODE: entry(True, code="if a < b:\n    pass")}).decode()
    pasted = "<br>".join(html.escape(line).replace("  ", "&nbsp; ") for line in text.split("\n"))
    files = {
        "leesam_12_text.html": f"<title>T</title><body><h1>T: Sam</h1><p>{pasted}</p>".encode(),
        "Bo_3_assignsubmission_onlinetext/onlinetext.html": b"<body><p>My work: Tiny</p><p>&lt;b&gt;Up</p>",
    }
    made = report({"all.zip": zipped(files)})
    assert (made.names, made.marks[0]["lms_id"]) == (["leesam"], "12")
    assert made.page.select_one(".report-work pre").text == "if a < b:\n    pass"
    assert made.page.select_one("#report-left-out pre").text == "My work: Tiny\n<b>Up"


def test_bad_files_are_listed_and_stop_nothing():
    good = hand_in("Ada", OLD)
    deep = zipped({"a.json": good})
    for _ in range(2):
        deep = zipped({"in.zip": deep})
    with zipfile.ZipFile(packed := io.BytesIO(), "w", zipfile.ZIP_BZIP2) as archive:
        archive.writestr("a.json", good)
    bad = {
        "cut.json": (good[:200], "cut off, at line"),
        "nested.json": (b"[" * 100_000, "damaged"),
        "empty.json": (b"", "damaged"),
        "list.json": (b"[1]", "not a file that Export made"),
        "essay.pdf": (b"%PDF", "not a file that Export made"),
        "other.json": (hand_in("Bo", OLD, course="other"), "another course, “other”"),
        "later.json": (hand_in("Bo", OLD, version=3), "newer version"),
        "edited.json": (hand_in("Bo", {QUIZ: {"firstRight": "yes"}}), f"damaged, at “{QUIZ}”"),
        "latin.json": (good.replace(b"Ada", b"Ad\xe9"), "another encoding"),
        "huge.json": (b" " * 10_000_001, "more than 10 MB"),
        "broken.zip": (deep[:50], "cannot be opened"),
        "deep.zip": (deep, "inside 3 others"),
        "bzip.zip": (packed.getvalue(), "cannot be opened"),
    }
    litter = {"__MACOSX/._a.json": b"\0", ".DS_Store": b"\0", "folder/": b""}
    sound = {"a.json": good.decode().encode("utf-16"), "b.zip": zipped({"b.json": hand_in("Bo", NEW)})}
    made = report({"all.zip": zipped({**{name: data for name, (data, _) in bad.items()}, **litter, **sound})})
    reasons = {path.split("/")[1]: reason for path, reason in made.left_out.items()}
    assert (made.names, reasons.keys()) == (["Ada", "Bo"], bad.keys())
    for name, (_, words) in bad.items():
        assert words in reasons[name] and name in made.section("left-out")


def test_a_zip_that_holds_too_much_is_refused_unread():
    small = zipped({f"{number}.json": b"{}" for number in range(30)})
    # Each member declares 9 MB.
    large = re.sub(
        rb"(?s)(PK\x01\x02.{20}).{4}", lambda found: found[1] + (9_000_000).to_bytes(4, "little"), small
    )
    crowded = zipped(dict.fromkeys(map(str, range(20_001)), b""))
    assert report({"large.zip": large, "crowded.zip": crowded}).left_out == {
        "large.zip": "This holds more than 200 MB.",
        "crowded.zip": "This holds more than 20,000 files.",
    }


def test_a_name_in_a_zip_that_does_not_declare_utf8():
    undeclared = zipped({moodle("ZoXX", 1): format_1(OLD)}).replace(b"ZoXX", "Zoë".encode())
    assert report({"all.zip": undeclared}).names == ["Zoë"]


def test_what_learners_write_stays_text():
    markup = '</pre><script>alert("x")</script><img src=x>'
    work = {QUIZ: entry(markup, response=markup), f"{markup}/(scratch)": {"code": markup, "title": markup}}
    names = ["=1+1", "@SUM(A1)", "-2", "007", "3/4", "TRUE", "a;=1", markup, 'Zoë "Z", 李', "half \ud83d"]
    files = {f"{number}{markup}.json": hand_in(name, work) for number, name in enumerate(names)}
    for made in (report({**files, f"{markup}.pdf": b""}), Made(files, None)):
        assert not made.page.select("script, img")
        assert made.page.select_one("pre").text == markup
        guarded = {"'=1+1", "'@SUM(A1)", "'-2", "'007", "'3/4", "'TRUE", "a;'=1"}
        assert set(made.names) == {*guarded, markup, 'Zoë "Z", 李', "half ?"}
        assert made.report.files["marks.csv"].startswith(b"\xef\xbb\xbfname,mark,")


ANY_JSON = st.recursive(
    st.none()
    | st.booleans()
    | st.integers()
    | st.floats()
    | st.sampled_from(["", "up", "up@x", "f=1", "wrong"]),
    lambda inner: (
        st.lists(inner, max_size=2)
        | st.dictionaries(st.sampled_from(["right", "mistakes", "variant"]), inner)
    ),
    max_leaves=4,
)
FIELDS = [
    "answer",
    "checks",
    "result",
    "at",
    "variant",
    "practice",
    "hints",
    "title",
    "response",
    "firstRight",
]


@settings(max_examples=50)
@given(st.sampled_from([QUIZ, STEP]), st.dictionaries(st.sampled_from(FIELDS), ANY_JSON, max_size=2))
def test_an_edited_hand_in_is_counted_or_listed(key, edits):
    files = {"a.json": hand_in("a", {key: {**entry("up@1"), **edits}}), "b.json": hand_in("b", OLD)}
    for made in (report(files), Made(files, None)):
        assert len(made.names) + len(made.left_out) == 2
