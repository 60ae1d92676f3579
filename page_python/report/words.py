"""The report's wording, from words.yml."""

import functools
import html
import re
import time
from collections.abc import Mapping

_SLOT = re.compile(r"\{(\w+)\}")
_GENERAL_MISTAKES = ("number_sign", "number_close", "quiz_more")


class Words:
    def __init__(self, words: Mapping[str, str]) -> None:
        self._words = words
        self.html = functools.cache(self._html)
        """Escaped. A large class says the same few things many thousands of times."""

    def __call__(self, key: str, /, **slots: object) -> str:
        return _SLOT.sub(lambda slot: str(slots.get(slot[1], slot[0])), self._words[key])

    def _html(self, key: str, /, **slots: object) -> str:
        return html.escape(self(key, **slots))

    def general_mistake(self, name: str) -> str:
        """One that the page finds itself, such as "(number_sign)"."""
        key = name.strip("()")
        return self(f"report_{key}") if key in _GENERAL_MISTAKES else ""


def shortened(text: str, length: int) -> str:
    return text if len(text) <= length else f"{text[:length].rsplit(' ', 1)[0]}…"


def moment(milliseconds: int) -> str:
    return time.strftime("%Y-%m-%d %H:%M", time.gmtime(milliseconds // 1000)) if milliseconds else ""
