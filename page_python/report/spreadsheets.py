"""marks.csv and mistakes.csv. Scripts rely on the columns' names, so those are not translated."""

import csv
import io
import re
from collections.abc import Iterable, Sequence

from page_python.report.answers import FIRST
from page_python.report.findings import Findings
from page_python.report.recognise import MARKS_COLUMNS, MISTAKES_COLUMNS
from page_python.report.words import moment

# What a spreadsheet would take for a formula, a number, a date or a truth value.
_NOT_TEXT = re.compile(r"\s*([-+=@＝＋－＠]|[\W\d]*\d[\W\deE]*$|(true|false)$)", re.IGNORECASE)


def marks_csv(findings: Findings) -> str:
    lessons = findings.graded_lessons
    each_lesson = lessons if findings.outline["grading"] else []
    header = [*MARKS_COLUMNS, *(f"mark_{lesson['slug']}" for lesson in each_lesson)]
    rows: list[Sequence[object]] = [[*header, "lms_name", "lms_id", "exported_utc", "file"]]
    for learner in findings.learners:
        standings, hand_in = findings.standings(learner), learner.hand_in
        lms_name, lms_id = hand_in.account or ("", "")
        rows.append(
            [
                _text(learner.name),
                _number(findings.mark(learner, lessons)),
                standings.total(),
                standings[FIRST],
                *(_number(findings.mark(learner, [lesson])) for lesson in each_lesson),
                _text(lms_name),
                lms_id,
                moment(hand_in.time),
                _text(hand_in.path),
            ]
        )
    return _csv(rows)


def mistakes_csv(findings: Findings) -> str:
    rows = (
        [
            _text(each.question.outline["key"]),
            _text(each.text),
            each.made_by,
            each.mended,
            _text(each.question.lesson["title"]),
            _text(each.question.outline["title"]),
        ]
        for each in findings.mistakes
    )
    return _csv([MISTAKES_COLUMNS, *rows])


def _text(text: str) -> str:
    # Where Excel parts columns at semicolons, what follows one starts a cell.
    text = re.sub(r"(?<=[;\t\r\n])(?=[\s\"]*[-+=@])", "'", text)
    return f"'{text}" if _NOT_TEXT.match(text) else text


def _number(value: float | None) -> str:
    return "" if value is None else f"{value:g}"


def _csv(rows: Iterable[Sequence[object]]) -> str:
    """Excel reads UTF-8 only after a byte-order mark."""
    csv.writer(text := io.StringIO()).writerows(rows)
    return f"\ufeff{text.getvalue()}"
