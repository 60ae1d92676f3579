"""Gathers what a class report needs to know of a course: its questions, and their mistakes in words."""

from collections.abc import Iterable

from builder.blocks._fields import Field
from builder.blocks.exercise import Mistake
from builder.blocks.quiz import Option
from builder.collect.lesson import Lesson
from builder.read.course import Course
from builder.read.words import say
from builder.tree import Question, plain_text, walk
from page_python.report.outline import LessonOutline, Outline, QuestionOutline, WrongValueOutline


def course_outline(course: Course, lessons: Iterable[tuple[Lesson, Iterable[Question]]]) -> Outline:
    settings = course.settings
    return Outline(
        id=settings.id,
        title=settings.title,
        language=settings.language,
        direction=settings.direction,
        grading=settings.grading,
        lessons=[
            LessonOutline(
                slug=lesson.slug,
                title=lesson.settings.title,
                graded=lesson.listed,
                questions=[_question(each, lesson.slug, course.words) for each in questions],
            )
            for lesson, questions in lessons
        ],
    )


def _question(question: Question, slug: str, words: dict[str, str]) -> QuestionOutline:
    mistakes = {each.name: plain_text(each.message) for each in walk([question], Mistake)}
    for option in walk([question], Option):
        if not option.right:
            chose = say(words, "report_mistake_option", option=plain_text(option.label).removesuffix("."))
            mistakes[option.key] = f"{chose} {plain_text(option.feedback)}".strip()
    fields = list(walk([question], Field))
    wrong_values = [(field, wrong) for field in fields for wrong in field.wrong_values]
    for field, wrong in wrong_values:
        label = f"{plain_text(field.label)}: " if len(fields) > 1 else ""
        mistakes[wrong.name] = label + plain_text(wrong.message)
    return QuestionOutline(
        key=f"{slug}/{question.name}",
        title=question.summary() or question.name,
        fingerprint=question.fingerprint(),
        options=question.answer_key(),
        mistakes=mistakes,
        wrong_values=[
            WrongValueOutline(
                name=wrong.name, field=field.key, value=wrong.target.value, tolerance=wrong.target.tolerance
            )
            for field, wrong in wrong_values
        ],
    )
