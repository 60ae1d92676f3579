"""macOS and Windows start each child process afresh."""

import os
import subprocess
import sys
import urllib.request

from tests.support.courses import ROOT, lesson, setup, wait_for_line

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


def test_serve_builds_a_save_after_it_has_made_a_page(course):
    course.write({"01-a.md": lesson("`{python} 6 * 7`")})
    command = [sys.executable, "-c", AS_ON_MACOS, "serve", course.folder, "--port", "0"]
    with subprocess.Popen(command, cwd=ROOT, stdout=subprocess.PIPE, text=True) as server:
        try:
            url = wait_for_line(server, r"Serving at (\S+)")[1]
            assert b">42<" in urllib.request.urlopen(f"{url}a.html").read()
            course.write({"01-a.md": lesson("`{python} 6 * 8`")})
            wait_for_line(server, "Built")
            assert b">48<" in urllib.request.urlopen(f"{url}a.html").read()
        finally:
            server.terminate()
