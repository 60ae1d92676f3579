"""macOS and Windows start each child process afresh."""

import os
import subprocess
import sys

from tests.support.courses import ROOT, lesson, setup

AS_ON_MACOS = """
import multiprocessing.heap
from builder import cli, pool
pool._FORKS, pool._PROCESSES = False, multiprocessing.get_context("spawn")
multiprocessing.heap.Arena._dir_candidates = []  # there is no /dev/shm
cli.main()
"""
MARKS_ITS_PROCESS = (
    setup("import sys\nsys.runs = getattr(sys, 'runs', '') + 'ran'") + "`{python} sys.runs + ' once'`"
)


def test_lessons_are_kept_apart_and_no_temporary_folder_is_left(course, tmp_path):
    course.write({f"0{n}-n{n}.md": lesson(MARKS_ITS_PROCESS if n % 2 else "Prose.") for n in range(1, 6)})
    (temporary := tmp_path / "temporary").mkdir()
    command = [sys.executable, "-c", AS_ON_MACOS, "build", course.folder, "-o", course.site]
    subprocess.run(command, cwd=ROOT, env={**os.environ, "TMPDIR": str(temporary)}, check=True)
    for number in (1, 3, 5):
        page = (course.site / f"n{number}.html").read_text("utf-8")
        assert "ran once" in page and "ranran" not in page
    assert [path for path in temporary.iterdir() if path.is_dir()] == []
