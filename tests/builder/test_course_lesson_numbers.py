"""The shipped course can be put in another order, since no page or figure types out a lesson's number."""

import re

from tests.support.shipped import COURSE

TYPED_NUMBER = re.compile(r"(?i)\blessons?\s+\d|\[\d+\]\(\d+-")


def test_no_lesson_number_is_typed_out():
    files = [*COURSE.glob("*.md"), *COURSE.glob("figures/*.py")]
    assert files
    assert [
        (path.name, found) for path in files for found in TYPED_NUMBER.findall(path.read_text("utf-8"))
    ] == []
