"""What a report knows of a course. It is plain data, so that the teachers' page can carry it."""

from typing import TypedDict


class WrongValueOutline(TypedDict):
    name: str
    field: str
    value: float
    tolerance: float


class QuestionOutline(TypedDict):
    key: str
    """As in saved work: SLUG/NAME."""
    title: str
    fingerprint: str
    options: dict[str, bool] | None
    """A quiz's, in order: whether each is right, by its key."""
    mistakes: dict[str, str]
    """Each in words, by its name. A wrong option is under its key."""
    wrong_values: list[WrongValueOutline]


class LessonOutline(TypedDict):
    slug: str
    title: str
    graded: bool
    questions: list[QuestionOutline]


class Outline(TypedDict):
    id: str
    title: str
    language: str
    direction: str
    grading: str
    """Empty where the outline was pieced together from the hand-ins."""
    lessons: list[LessonOutline]
