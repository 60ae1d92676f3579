"""The interface's own words: the template's words.yml, overlaid with the course's."""

import functools
import re
from collections.abc import Mapping
from pathlib import Path

import yaml

from builder.faults import Fault, suggest
from builder.locations import TEMPLATE
from builder.read.files import read_text
from builder.read.settings import SettingsReader

WORDS_FILE = "words.yml"
# These travel with the few pages that say them, and the others with every page.
TABLE_WORDS, TEACHERS_WORDS, REPORT_WORDS = ("own_data_", "playground_"), ("teachers_",), ("report_",)
_SLOT = re.compile(r"\{(\w+)\}")


@functools.cache
def interface_words() -> dict[str, str]:
    return dict(yaml.load((TEMPLATE / WORDS_FILE).read_bytes(), yaml.CBaseLoader))


def read_words(folder: Path, faults: list[Fault]) -> dict[str, str]:
    words = dict(interface_words())
    if not (folder / WORDS_FILE).exists():
        return words
    reader = SettingsReader(read_text(folder, WORDS_FILE, faults) or "", WORDS_FILE, 1, faults)
    for key, text in reader.read_texts().items():
        line = reader.lines[key.lower()]
        if key not in words:
            fix = suggest(key, words, "Remove it.")
            faults.append(Fault(WORDS_FILE, line, f'The interface has no words called "{key}".', fix))
            continue
        slots = _SLOT.findall(words[key])
        for slot in set(_SLOT.findall(text)) - set(slots):
            fix = suggest(slot, slots) if slots else "Remove it."
            faults.append(Fault(WORDS_FILE, line, f'"{key}" has no value for {{{slot}}}.', fix))
        words[key] = text
    return words


def words_of(words: dict[str, str], prefixes: tuple[str, ...]) -> dict[str, str]:
    return {key: text for key, text in words.items() if key.startswith(prefixes)}


def say(words: dict[str, str], key: str, /, **slots: object) -> str:
    text = words[key]
    return _SLOT.sub(lambda slot: str(slots.get(slot[1], slot[0])), text) if slots else text


def say_in_a_fault(key: str, slots: Mapping[str, object]) -> str:
    """What the page would tell a learner, in English and with quotes for its code spans."""
    return say(interface_words(), key, **slots).replace("`", '"')
