"""report.html: one file with no script, which asks no host for anything."""

from html import escape

from page_python.report.class_view import ClassView
from page_python.report.findings import Findings
from page_python.report.learner_view import LearnerView
from page_python.report.recognise import GENERATOR
from page_python.report.uploads import LeftOut
from page_python.report.words import Words

_POLICY = "default-src 'none'; style-src 'unsafe-inline'"


def report_html(findings: Findings, left_out: list[LeftOut], say: Words, styles: str, checksums: str) -> str:
    """`checksums` are the spreadsheets', by which a later run knows that they have not been edited."""
    outline, view = findings.outline, ClassView(findings, say)
    title = say.html("report_title", course=outline["title"])
    return "".join(
        [
            f'<!doctype html>\n<html lang="{escape(outline["language"])}" dir="{outline["direction"]}">\n',
            f'<head>\n<meta charset="utf-8">\n{GENERATOR} {checksums}">\n',
            f'<meta http-equiv="Content-Security-Policy" content="{_POLICY}">\n',
            '<meta name="viewport" content="width=device-width, initial-scale=1">\n',
            f"<title>{title}</title>\n<style>{styles}</style>\n</head>\n",
            f'<body>\n<main class="report-page"><h1>{title}</h1>\n<div class="report">',
            _overview(findings, left_out, say),
            view.reteach(),
            view.questions(),
            view.who_needs_help(),
            LearnerView(findings, say).section(),
            view.notes(left_out),
            "</div></main>\n</body>\n</html>\n",
        ]
    )


def _overview(findings: Findings, left_out: list[LeftOut], words: Words) -> str:
    say, grading = words.html, findings.outline["grading"]
    changed = len(findings.gone) + sum(bool(each.changed_for) for each in findings.questions.values())
    share = findings.share_right_first_time
    facts = [
        say("report_size", count=f"{len(findings.learners):,}"),
        share is not None and say("report_overall", share=share),
        left_out and f'<a href="#report-left-out">{say("report_left_out_count", count=len(left_out))}</a>',
        changed and f'<a href="#report-changed">{say("report_changed_count", count=changed)}</a>',
    ]
    old = sum(learner.hand_in.version == 1 for learner in findings.learners)
    cautions = [
        say("report_claim"),
        grading and say(f"report_grading_{grading}"),
        old and say("report_format_1", count=old),
    ]
    return (
        f'<p class="report-facts">{"".join(f"<span>{fact}</span> " for fact in facts if fact)}</p>'
        f'<p class="report-aside">{" ".join(str(each) for each in cautions if each)}</p>'
        + ("" if grading else f'<p class="report-warning">{say("report_no_course")}</p>')
    )
