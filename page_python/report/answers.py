"""Holds one learner's work on one question against the question as it is today."""

import re
from typing import NamedTuple

from page_python.report.hand_in import Entry
from page_python.report.outline import QuestionOutline

STUCK_AFTER = 3
STANDINGS = FIRST, LATER, WRONG, UNTRIED = ("first", "later", "wrong", "untried")

_PLAIN_NUMBER = re.compile(r"[-+]?(\d+(\.\d*|,(?!\d{3}$)\d+)?|\.\d+)")


class Answer(NamedTuple):
    entry: Entry
    standing: str
    mistakes: dict[str, bool]
    """By name, whether a right check has followed it."""
    changed: bool
    """The question has changed since its latest check."""
    stuck: bool


def is_question(entry: Entry) -> bool:
    return "firstRight" in entry or "checks" in entry or "answer" in entry


def assess(entry: Entry, question: QuestionOutline) -> Answer:
    fingerprint = question["fingerprint"]
    changed = bool(fingerprint) and entry.get("fingerprint", fingerprint) != fingerprint
    mistakes: dict[str, bool] = {}
    checks = entry.get("checks", ())
    for check in checks:
        if check["right"]:
            mistakes = mistakes and dict.fromkeys(mistakes, True)
        for name in check.get("mistakes", ()):
            if name := mistake_name(name, question):
                mistakes[name] = False
    if not checks and entry.get("result") == "wrong":
        mistakes = dict.fromkeys(_mistakes_in_answer(entry, question), False)

    if "firstRight" not in entry:
        standing = UNTRIED
    elif entry["firstRight"]:
        standing = FIRST
    else:
        standing = LATER if _is_solved(entry, question, changed) else WRONG
    stuck = standing == WRONG and len(checks) >= STUCK_AFTER and not entry.get("solved")
    return Answer(entry, standing, mistakes, changed, stuck)


def mistake_name(saved: str, question: QuestionOutline) -> str:
    """One name for a mistake, through rewording and reordering. Empty for an option that is now right."""
    key, is_option, place = saved.partition("@")
    if not is_option:
        return saved
    options = question["options"]
    if options is None:
        return key
    if key not in options:
        key = {str(index): each for index, each in enumerate(options)}.get(place, key)
    return "" if options.get(key) else key


def _is_solved(entry: Entry, question: QuestionOutline, changed: bool) -> bool:
    """As `upToDate` in scripts/progress/checks.js: a quiz is marked again, and the rest need a new check."""
    options, chosen = question["options"], entry.get("answer")
    if options is None:
        return bool(entry.get("solved")) and not changed
    if chosen and "result" in entry and options.keys() >= set(chosen):
        right = all((key in chosen) == is_right for key, is_right in options.items())
        if changed or right != (entry["result"] == "right"):
            return right
    return bool(entry.get("solved"))


def _mistakes_in_answer(entry: Entry, question: QuestionOutline) -> list[str]:
    """Format 1 has no record of checks, but a wrong answer that still stands shows its mistake."""
    answer = entry.get("answer", [])
    if (options := question["options"]) is not None:
        if wrong := [key for key in answer if options.get(key) is False]:
            return wrong
        chosen = {key for key in answer if key in options}
        return ["(quiz_more)"] if answer and len(answer) == len(chosen) < sum(options.values()) else []
    if len(answer) == 1 and "=" not in answer[0]:  # with no course, one choice marked wrong names itself
        return list(answer)
    if entry.get("variant") or entry.get("practice"):  # the outline has the first variant's numbers
        return []
    fields = (each.replace("−", "-").partition("=") for each in answer)
    typed = {
        key: float(text.replace(",", ".")) for key, _, text in fields if _PLAIN_NUMBER.fullmatch(text.strip())
    }
    return [
        wrong["name"]
        for wrong in question["wrong_values"]
        if wrong["field"] in typed and abs(typed[wrong["field"]] - wrong["value"]) <= wrong["tolerance"]
    ]
