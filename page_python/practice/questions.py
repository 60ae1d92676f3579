"""`input()` in a worker, which cannot wait for the keyboard.

A question unwinds the statement that asked it. Given the answer, that statement runs again from the data and
the random numbers that it began with, and shows nothing until it is past what it has shown already.
"""

import ast
import contextlib
from collections.abc import Iterator
from typing import Any

from page_python.practice.limits import NotInPageError
from page_python.practice.output import current_screen

_unread: list[list[str]] = []


class Unanswered(BaseException):
    def __init__(self, prompt: str) -> None:
        self.prompt = prompt


def ask(prompt: object = "", /) -> str:
    """Asks the learner for a line of text."""
    if not _unread:
        raise NotInPageError("input() cannot ask for anything here", "slip_input")
    if not _unread[-1]:
        current_screen().mute()
        raise Unanswered(str(prompt))
    answer = _unread[-1].pop(0)
    if not _unread[-1]:
        current_screen().mute(False)
    print(f"{prompt}{answer}")
    return answer


@contextlib.contextmanager
def answering(answers: list[str]) -> Iterator[None]:
    if answers:
        current_screen().mute()
    _unread.append(list(answers))
    try:
        yield
    finally:
        _unread.pop()


def letting_questions_out(tree: Any) -> Any:
    """Keeps a bare `except:`, as in a loop that asks until it gets a number, from catching the question."""
    for node in ast.walk(tree):
        if isinstance(node, ast.Try) and any(map(_catches_all, node.handlers)):
            handler = ast.ExceptHandler(ast.Name("__unanswered__", ast.Load()), None, [ast.Raise()])
            node.handlers.insert(0, ast.copy_location(handler, node))
    return ast.fix_missing_locations(tree)


def _catches_all(handler: ast.ExceptHandler) -> bool:
    return handler.type is None or "BaseException" in ast.unparse(handler.type)
