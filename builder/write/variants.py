"""Packs the variants of one piece of a question, so that a page grows by their differences alone."""

import json
import re
from collections.abc import Sequence

_NUMBER = re.compile(r"(\d[\d.]*)")


def differences(texts: Sequence[str]) -> str:
    """JSON that scripts/widgets/variants.js unpacks; empty if the texts are all alike.

    It is a list of forms, each the text between its varying numbers, and then a string with a row for each
    variant: its form's index and its numbers.
    """
    if len(set(texts)) < 2:
        return ""
    groups: dict[tuple[str, ...], dict[int, list[str]]] = {}
    for variant, text in enumerate(texts):
        pieces = _NUMBER.split(text)
        groups.setdefault(tuple(pieces[::2]), {})[variant] = pieces[1::2]
    forms, rows = [], {}
    for index, (between, members) in enumerate(groups.items()):
        columns = list(zip(*members.values(), strict=True))
        varies = [len(set(column)) > 1 for column in columns]
        form = [between[0]]
        for column, is_varying, after in zip(columns, varies, between[1:], strict=True):
            form[-1:] = [form[-1], after] if is_varying else [form[-1] + column[0] + after]
        forms.append(form)
        for variant, numbers in members.items():
            kept = (number for number, is_varying in zip(numbers, varies, strict=True) if is_varying)
            rows[variant] = " ".join([str(index or ""), *kept])
    return json.dumps([forms, ",".join(rows[variant] for variant in range(len(texts)))], ensure_ascii=False)
