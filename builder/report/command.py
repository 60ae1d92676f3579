"""The story of `foghill report`."""

from collections.abc import Sequence
from pathlib import Path

from builder.faults import MachineError
from builder.read.words import interface_words
from builder.report.files import uploads_at, write_report
from builder.report.questions import read_outline
from builder.write.report_parts import report_styles
from page_python.report.hand_in import HandIn
from page_python.report.make import Report, make_report, read_uploads


def report_on(paths: Sequence[Path], course: Path | None, output: Path) -> Report:
    files = read_uploads(uploads_at(paths))
    keys = set().union(*(each.work for each in files if isinstance(each, HandIn)))
    answered = {key.partition("/")[0] for key in keys}
    outline, words = read_outline(course, answered) if course else (None, interface_words())
    report = make_report(files, outline, words, report_styles())
    if not report.learners:
        advice = "There is no hand-in to report on. A hand-in is the file that Export saves."
        raise MachineError("\n".join([*report.left_out, advice]))
    write_report(report.files, output)
    return report
