"""What the shipped course holds, for the tests that go over all of it."""

from builder.read.course import lesson_file
from tests.support.courses import ROOT

_FILES = [lesson_file(path.name) for path in (ROOT / "content").glob("[0-9]*.md")]
LESSON_SLUGS = [file.slug for file in sorted(_FILES, key=lambda file: file.order)]
LESSON_COUNT = len(LESSON_SLUGS)
