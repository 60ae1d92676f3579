"""The report's sections on the class as a whole: what to reteach, each question, and who needs help."""

from html import escape

from page_python.report.answers import FIRST, LATER, STANDINGS, STUCK_AFTER, WRONG
from page_python.report.findings import Findings, MistakeFinding, QuestionFinding
from page_python.report.learners import Learner
from page_python.report.markup import bar, isolated, legend, listing, section
from page_python.report.uploads import LeftOut
from page_python.report.words import Words, shortened

MOST_TO_RETEACH = 8


def standings_legend(say: Words) -> str:
    return legend({standing: say.html(f"report_{standing}") for standing in STANDINGS})


class ClassView:
    def __init__(self, findings: Findings, say: Words) -> None:
        self._findings, self._say = findings, say
        self._size = len(findings.learners)
        self._learner_numbers = {learner: number for number, learner in enumerate(findings.learners, 1)}

    def reteach(self) -> str:
        say, mistakes = self._say.html, self._findings.mistakes
        if not mistakes:
            return section("reteach", say("report_reteach"), f"<p>{say('report_no_mistakes')}</p>")
        more = len(mistakes) - MOST_TO_RETEACH
        return section(
            "reteach",
            say("report_reteach"),
            legend({WRONG: say("report_unmended"), LATER: say("report_mended")}),
            listing("report-mistakes", map(self._mistake, mistakes[:MOST_TO_RETEACH]), "ol"),
            f'<p class="report-aside">{say("report_more_mistakes", count=more)}</p>' if more > 0 else "",
        )

    def _mistake(self, mistake: MistakeFinding) -> str:
        say, question = self._say.html, mistake.question
        who = mistake.unmended and (
            f"<details><summary>{say('report_who', count=len(mistake.unmended))}</summary>"
            f"<p>{', '.join(map(self._link, mistake.unmended))}</p></details>"
        )
        return (
            f'<div class="report-count"><p><b>{mistake.made_by}</b> {say("report_of", total=self._size)}</p>'
            f"{bar({WRONG: len(mistake.unmended), LATER: mistake.mended}, self._size)}"
            f"<p>{say('report_mended_count', count=mistake.mended)}</p></div>"
            f'<div><p class="report-aside"><b>{escape(question.lesson["title"])}</b> · '
            f"{escape(shortened(question.outline['title'], 260))}</p>"
            f'<p class="report-mistake">{escape(mistake.text)}</p>{who or ""}</div>'
        )

    def questions(self) -> str:
        say, parts, untouched = self._say.html, [], []
        for lesson in self._findings.outline["lessons"]:
            questions = [self._findings.questions[each["key"]] for each in lesson["questions"]]
            if any(question.tried for question in questions):
                rows = listing("report-questions", map(self._question, questions), "ol")
                parts.append(f"<h3>{escape(lesson['title'])}</h3>{rows}")
            elif questions and lesson["graded"]:
                untouched.append(lesson["title"])
        if untouched:
            parts.append(
                f'<p class="report-aside">{say("report_untouched", lessons=" · ".join(untouched))}</p>'
            )
        return section("questions", say("report_questions"), standings_legend(self._say), *parts)

    def _question(self, question: QuestionFinding) -> str:
        say, counts = self._say.html, question.standings
        share = f"{counts[FIRST] / question.tried:.0%}" if question.tried else "–"
        tally = say(
            "report_question_tally",
            first=counts[FIRST],
            tried=question.tried,
            later=counts[LATER],
            wrong=counts[WRONG],
        )
        mistakes = (
            f"<b>{each.made_by} ×</b> {escape(shortened(each.text, 140))}"
            for each in question.mistakes.values()
        )
        return (
            f'<div class="report-count"><p><b>{share}</b> {say("report_share")}</p>'
            f"{bar({standing: counts[standing] for standing in STANDINGS}, self._size)}</div>"
            f"<div><p>{escape(shortened(question.outline['title'], 260))}</p>"
            f'<p class="report-aside">{tally}</p>{listing("report-made", mistakes)}</div>'
        )

    def who_needs_help(self) -> str:
        say, findings = self._say.html, self._findings
        stuck = {
            learner: keys
            for learner, answers in findings.answers.items()
            if (keys := [key for key, answer in answers.items() if answer.stuck])
        }
        titles = {
            key: escape(shortened(each.outline["title"], 90)) for key, each in findings.questions.items()
        }
        rows = (
            self._link(learner) + listing("report-made", (titles[key] for key in stuck[learner]))
            for learner in sorted(stuck, key=lambda learner: -len(stuck[learner]))
        )
        idle = [learner for learner in findings.learners if not findings.has_started(learner)]
        nobody = f"<p>{say('report_nobody')}</p>"
        return section(
            "help",
            say("report_help"),
            f"<h3>{say('report_stuck', count=len(stuck))}</h3>",
            f'<p class="report-aside">{say("report_stuck_means", count=STUCK_AFTER)}</p>',
            listing("report-stuck", rows) or nobody,
            f"<h3>{say('report_idle', count=len(idle))}</h3>",
            f'<p class="report-aside">{say("report_idle_means")}</p>',
            f"<p>{', '.join(map(self._link, idle))}</p>" if idle else nobody,
        )

    def notes(self, left_out: list[LeftOut]) -> str:
        say, findings = self._say.html, self._findings
        changed = [
            f"{escape(shortened(each.outline['title'], 140))} "
            f'<span class="report-aside">{say("report_changed_for", count=each.changed_for)}</span>'
            for each in findings.questions.values()
            if each.changed_for
        ] + [
            f"{isolated(shortened(key, 140))} "
            f'<span class="report-aside">{say("report_gone", count=count)}</span>'
            for key, count in sorted(findings.gone.items())
        ]
        files = listing("report-notes", map(self._left_out, left_out))
        questions = listing("report-notes", changed)
        return (files and section("left-out", say("report_left_out"), files)) + (
            questions and section("changed", say("report_changed"), questions)
        )

    def _left_out(self, file: LeftOut) -> str:
        say = self._say.html
        reason = f'<span class="report-aside">{say(f"report_left_{file.reason}", detail=file.detail)}</span>'
        text = f"<details><summary>{say('report_pasted')}</summary><pre>{escape(file.text)}</pre></details>"
        return f"{isolated(file.path)} {reason}{text if file.text else ''}"

    def _link(self, learner: Learner) -> str:
        return f'<a href="#learner-{self._learner_numbers[learner]}">{isolated(learner.name)}</a>'
