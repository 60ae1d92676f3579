"""The report's section on each learner: their answers and their code."""

import functools
import re
from html import escape

from page_python.report.answers import FIRST, STANDINGS, Answer
from page_python.report.class_view import standings_legend
from page_python.report.findings import Findings
from page_python.report.hand_in import Entry
from page_python.report.learners import Learner
from page_python.report.markup import bar, isolated, section
from page_python.report.words import Words, moment, shortened

_UNNAMED_CELL = re.compile(r"cell-[0-9a-f]{18}\+*")


class LearnerView:
    def __init__(self, findings: Findings, say: Words) -> None:
        self._findings, self._say = findings, say
        self._graded = findings.graded_lessons
        self._lesson_titles = {lesson["slug"]: lesson["title"] for lesson in findings.outline["lessons"]}
        # A teacher who has set one lesson wants the bars to span that lesson.
        self._set_work = sum(
            len(lesson["questions"])
            for lesson in self._graded
            if any(findings.questions[each["key"]].tried for each in lesson["questions"])
        )
        # Most rows of a large class are the same as another's.
        self._opening = functools.cache(self._opening_of)
        self._response = functools.cache(self._response_of)

    def section(self) -> str:
        learners = (self._learner(*each) for each in enumerate(self._findings.learners, 1))
        return section("learners", self._say.html("report_learners"), standings_legend(self._say), *learners)

    def _learner(self, number: int, learner: Learner) -> str:
        say, standings = self._say.html, self._findings.standings(learner)
        tally = [say("report_learner_tally", done=standings.total(), first=standings[FIRST])]
        if (mark := self._findings.mark(learner, self._graded)) is not None:
            tally.append(say("report_mark", mark=f"{mark:g}"))
        return (
            f'<details class="report-learner"><summary><b id="learner-{number}">{isolated(learner.name)}</b>'
            f"{bar({standing: standings[standing] for standing in STANDINGS}, self._set_work)}"
            f'<span class="report-aside">{" · ".join(tally)}</span></summary>'
            f'<p class="report-aside">{self._origin(learner)}</p>{self._work(learner)}</details>'
        )

    def _origin(self, learner: Learner) -> str:
        say, hand_in = self._say, learner.hand_in
        notes = [
            hand_in.path,
            hand_in.time and say("report_exported", time=moment(hand_in.time)),
            learner.shares_id_with and say("report_shared_id", names=", ".join(learner.shares_id_with)),
        ]
        return " · ".join(isolated(str(note)) for note in notes if note)

    def _work(self, learner: Learner) -> str:
        answers, work = self._findings.answers[learner], learner.hand_in.work
        rows: dict[str, list[str]] = {}
        for key, answer in answers.items():
            rows.setdefault(key.partition("/")[0], []).append(self._answer(key, answer))
        for key in sorted(work.keys() - answers.keys()):
            slug, _, name = key.partition("/")
            if content := self._content(work[key]):
                unnamed = self._say("report_cell") if _UNNAMED_CELL.fullmatch(name) else name
                title = shortened(work[key].get("title") or unnamed, 140)
                rows.setdefault(slug, []).append(f"<li>{escape(title)}{content}</li>")
        return "".join(
            f"<h3>{escape(self._lesson_titles.get(slug, slug))}</h3>"
            f'<ul class="report-work">{"".join(items)}</ul>'
            for slug, items in rows.items()
        )

    def _answer(self, key: str, answer: Answer) -> str:
        get = answer.entry.get
        opening = self._opening(
            key,
            answer.standing,
            tuple(answer.mistakes),
            answer.changed,
            len(get("checks", ())),
            get("variant"),
            get("practice") if "response" in answer.entry else None,
            get("hints"),
            get("revealed"),
            "result" not in answer.entry and "code" in answer.entry and "firstRight" in answer.entry,
        )
        return f"{opening}{self._content(answer.entry)}</li>"

    def _opening_of(
        self,
        key: str,
        standing: str,
        mistakes: tuple[str, ...],
        changed: bool,
        checks: int,
        variant: int | None,
        practice: int | None,
        hints: int | None,
        revealed: bool | None,
        edited: bool,
    ) -> str:
        say, question = self._say.html, self._findings.questions[key]
        notes = [
            say(f"report_{standing}"),
            checks > 1 and say("report_checks", count=checks),
            variant is not None and say("report_variant", number=variant),
            practice not in (None, variant) and say("report_practice", number=practice),
            hints and say("report_hints", count=hints),
            revealed and say("report_revealed"),
            edited and say("report_edited"),
            changed and say("report_changed_since"),
        ]
        made = (say("report_made", mistake=shortened(question.mistakes[name].text, 110)) for name in mistakes)
        lines = [" · ".join(str(note) for note in notes if note), *made]
        title = escape(shortened(question.outline["title"], 110))
        return f'<li class="{standing}">{title}<small>{"<br>".join(lines)}</small>'

    def _content(self, entry: Entry) -> str:
        if code := entry.get("code"):
            return f"<pre>{escape(code, quote=False)}</pre>"
        if "codeHash" in entry:
            return f"<small>{self._say.html('report_code_elsewhere')}</small>"
        return self._response(entry.get("response", ""))

    def _response_of(self, response: str) -> str:
        return response and f"<p>{self._say.html('report_answer', answer=response)}</p>"
