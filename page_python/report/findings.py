"""What the class did, by question, by mistake and by learner."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field

from page_python.report.answers import FIRST, UNTRIED, Answer, assess, is_question
from page_python.report.hand_in import Entry
from page_python.report.learners import Learner
from page_python.report.outline import LessonOutline, Outline, QuestionOutline
from page_python.report.words import Words, shortened

READING = "(end)"


@dataclass(eq=False)
class MistakeFinding:
    question: "QuestionFinding"
    text: str
    made_by: int = 0
    unmended: list[Learner] = field(default_factory=list)

    @property
    def mended(self) -> int:
        return self.made_by - len(self.unmended)


@dataclass(eq=False)
class QuestionFinding:
    lesson: LessonOutline
    outline: QuestionOutline
    standings: Counter[str] = field(default_factory=Counter)
    mistakes: dict[str, MistakeFinding] = field(default_factory=dict)
    changed_for: int = 0
    """How many learners last checked an earlier version of it."""

    @property
    def tried(self) -> int:
        return self.standings.total() - self.standings[UNTRIED]


class Findings:
    def __init__(self, outline: Outline, learners: list[Learner], say: Words) -> None:
        self.outline, self.learners, self._say = outline, learners, say
        self.questions = {
            question["key"]: QuestionFinding(lesson, question)
            for lesson in outline["lessons"]
            for question in lesson["questions"]
        }
        self.answers: dict[Learner, dict[str, Answer]] = {learner: {} for learner in learners}
        for question in self.questions.values():
            self._tally(question)
        self.gone = Counter(
            key
            for learner in learners
            for key in learner.hand_in.work.keys() - self.questions.keys()
            if is_question(learner.hand_in.work[key])
        )
        """How many learners answered each question that the course no longer has."""
        mistakes = (each for question in self.questions.values() for each in question.mistakes.values())
        self.mistakes = sorted(mistakes, key=lambda each: (-each.made_by, each.mended))

    def _tally(self, question: QuestionFinding) -> None:
        key = question.outline["key"]
        made: dict[str, list[tuple[Learner, Answer]]] = defaultdict(list)
        for learner, answers in self.answers.items():
            if (entry := learner.hand_in.work.get(key)) is None:
                question.standings[UNTRIED] += 1
                continue
            answers[key] = answer = assess(entry, question.outline)
            question.standings[answer.standing] += 1
            question.changed_for += answer.changed
            for name in answer.mistakes:
                made[name].append((learner, answer))
        for name, makers in sorted(made.items(), key=lambda item: -len(item[1])):
            text = self._in_words(name, question.outline, [answer for _, answer in makers])
            unmended = [learner for learner, answer in makers if not answer.mistakes[name]]
            question.mistakes[name] = MistakeFinding(question, text, len(makers), unmended)

    def _in_words(self, name: str, question: QuestionOutline, answers: list[Answer]) -> str:
        """The author's words, or else an answer that made this mistake and no other."""
        general = self._say.general_mistake(name)
        if text := question["mistakes"].get(name, general):
            return text
        shown = Counter(
            answer.entry["response"]
            for answer in answers
            if answer.entry.get("response")
            and answer.entry.get("result") == "wrong"
            and _latest_mistake_is(name, answer)
        )
        if shown:
            return self._say("report_mistake_example", answer=shortened(shown.most_common(1)[0][0], 200))
        unknown = "report_mistake_gone" if self.outline["grading"] else "report_mistake_unnamed"
        return self._say(unknown, name=shortened(name, 20))

    def mark(self, learner: Learner, lessons: list[LessonOutline]) -> float | None:
        """What a SCORM package of these lessons would score: see scripts/scorm/score.js."""
        if not (self.outline["grading"] and lessons):
            return None
        keys = [question["key"] for lesson in lessons for question in lesson["questions"]]
        keys = keys or [f"{lesson['slug']}/{READING}" for lesson in lessons]
        earning = (True,) if self.outline["grading"] == "correct" else (True, False)
        entries = filter(None, map(learner.hand_in.work.get, keys))
        earned = sum([entry.get("firstRight") in earning or entry.get("read", False) for entry in entries])
        hundredths: int = (20_000 * earned + len(keys)) // (2 * len(keys))  # a half rounds up
        return hundredths / 100

    @property
    def graded_lessons(self) -> list[LessonOutline]:
        return [lesson for lesson in self.outline["lessons"] if lesson["graded"]]

    def standings(self, learner: Learner) -> Counter[str]:
        """Of the graded questions that they have checked."""
        answers = self.answers[learner].items()
        counts = Counter([each.standing for key, each in answers if self.questions[key].lesson["graded"]])
        del counts[UNTRIED]
        return counts

    def has_started(self, learner: Learner) -> bool:
        return any("firstRight" in entry or entry.get("read") for entry in learner.hand_in.work.values())

    @property
    def share_right_first_time(self) -> int | None:
        tried = sum(question.tried for question in self.questions.values())
        first = sum(question.standings[FIRST] for question in self.questions.values())
        return round(100 * first / tried) if tried else None


def _latest_mistake_is(name: str, answer: Answer) -> bool:
    if not (checks := answer.entry.get("checks")):
        return len(answer.mistakes) == 1
    latest = checks[-1].get("mistakes", [])
    return len(latest) == 1 and latest[0].partition("@")[0] == name


def outline_from_work(course: str, learners: list[Learner]) -> Outline:
    """With no course, the questions are those that somebody has answered, in the order of first reaching."""
    reached: dict[str, Entry] = {}
    for learner in learners:
        for key, entry in learner.hand_in.work.items():
            if is_question(entry) and (key not in reached or entry.get("at", 0) < reached[key].get("at", 0)):
                reached[key] = entry
    lessons: dict[str, LessonOutline] = {}
    for key in sorted(reached, key=lambda key: reached[key].get("at", 0)):
        slug, _, name = key.partition("/")
        lesson = lessons.setdefault(slug, LessonOutline(slug=slug, title=slug, graded=True, questions=[]))
        title = reached[key].get("title", name)
        lesson["questions"].append(
            QuestionOutline(key=key, title=title, fingerprint="", options=None, mistakes={}, wrong_values=[])
        )
    return Outline(
        id=course, title=course, language="en", direction="ltr", grading="", lessons=list(lessons.values())
    )
