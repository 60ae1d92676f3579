"""Writing the output, when the build is killed, has company, or meets a full disk or a damaged cache."""

import contextlib
import fcntl
import os
import resource
import signal
import subprocess
import sys
import tempfile
import threading

import pytest

from builder.build import Builder, build_site
from builder.faults import CourseError
from builder.runtime.cache import CHECKSUMS, Layer, read_files
from builder.targets.archive import write_zip
from builder.targets.folder import LEDGER, write_folder
from tests.support.courses import FOGHILL, block, cell, lesson

KILLED_WHILE_MOVING = """
import os, sys
from pathlib import Path
from builder.targets import archive, folder
Path.replace = lambda *_: os.kill(os.getpid(), 9)
{}({{"a.html": b"new"}}, Path(sys.argv[1]))
"""


@pytest.mark.parametrize(
    ("write", "name", "left"),
    [(write_folder, "site", {"site/a.html", f"site/{LEDGER}"}), (write_zip, "a.zip", {"a.zip"})],
)
def test_the_next_build_clears_away_what_a_killed_one_left(tmp_path, write, name, left):
    script = KILLED_WHILE_MOVING.format(f"{write.__module__.rpartition('.')[2]}.{write.__name__}")
    assert subprocess.run([sys.executable, "-c", script, tmp_path / name]).returncode == -signal.SIGKILL
    assert read_files(tmp_path, "**/*").keys() - left
    write({"a.html": b"newer"}, tmp_path / name)
    assert read_files(tmp_path, "**/*").keys() == left


def test_builds_leave_one_lock_however_many_outputs_they_write(tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    for name in "abc":
        write_folder({"a.html": b"a"}, tmp_path / "out" / name)
        write_zip({"a.html": b"a"}, tmp_path / "out" / f"{name}.zip")
    assert len(list(tmp_path.glob("*.lock"))) <= 1


@pytest.mark.parametrize("with_its_children", [False, True])
def test_the_temporary_folders_of_a_killed_build_are_cleared_away(course, tmp_path, with_its_children):
    course.write({"01-a.md": lesson(cell("import os\nos.write(1, b'running\\n')\nwhile True: pass"))})
    (temporary := tmp_path / "temporary").mkdir()
    env = {**os.environ, "TMPDIR": str(temporary)}
    command = [FOGHILL, "check", course.folder]
    with subprocess.Popen(command, env=env, stdout=subprocess.PIPE, start_new_session=True) as build:
        build.stdout.readline()
        (folder,) = temporary.iterdir()
        (os.killpg if with_its_children else os.kill)(build.pid, signal.SIGKILL)
        build.communicate(timeout=20)  # the child holds the pipe open for as long as it lives
    if with_its_children:
        course.write({"01-a.md": lesson("Text.")}).run("check", env=env)
        assert folder.exists()  # it might be a running build's
        os.utime(folder, (0, 0))
        course.run("check", env=env)
    assert not list(temporary.iterdir())


def test_nothing_is_in_the_output_while_pages_are_being_made(tmp_path):
    write_folder({"a.html": b"a", "b.html": lambda: str(list(tmp_path.rglob("*"))).encode()}, tmp_path)
    assert (tmp_path / "b.html").read_bytes() == b"[]"


def test_a_second_build_waits_for_the_first(tmp_path, monkeypatch):
    held_up_or_done, flock = threading.Event(), fcntl.flock

    def noting_a_refusal(*arguments):
        try:
            flock(*arguments)
        except BlockingIOError:
            held_up_or_done.set()
            raise

    def second_build():
        write_folder({"a.html": b"second"}, tmp_path)
        held_up_or_done.set()

    monkeypatch.setattr(fcntl, "flock", noting_a_refusal)
    second = threading.Thread(target=second_build)

    def first_page():
        second.start()
        assert held_up_or_done.wait(60)
        return b"first"

    write_folder({"a.html": first_page, "b.html": b"only in the first"}, tmp_path)
    second.join()
    assert read_files(tmp_path, "*.html") == {"a.html": b"second"}


@pytest.mark.parametrize(("command", "named"), [("build", "out/assets/"), ("zip", "out")])
def test_a_failed_write_names_its_path_and_leaves_no_draft(course, tmp_path, command, named):
    course.write({"01-a.md": lesson("Text.")}).build()

    def small_disk():
        resource.setrlimit(resource.RLIMIT_FSIZE, (100_000, 100_000))

    (output := tmp_path / "place").mkdir()
    arguments = [FOGHILL, command, course.folder, "-o", "out"]
    result = subprocess.run(arguments, cwd=output, preexec_fn=small_disk, capture_output=True, text=True)
    assert result.stderr.startswith(f"Could not write {named}") and "File too large" in result.stderr
    assert read_files(output, "**/*") == {}


def test_output_is_staged_only_where_others_can_read(tmp_path):
    """On Windows a file keeps the access that it had in the folder where it was written."""
    modes = set()

    def note(event, arguments):
        if event == "os.mkdir" and str(arguments[0]).startswith(str(tmp_path)):
            modes.add(arguments[1])

    sys.addaudithook(note)
    write_folder({"assets/a.js": b"a"}, tmp_path / "site")
    write_zip({"a.js": b"a"}, tmp_path / "a.zip")
    assert modes == {0o777}


@pytest.mark.parametrize(("name", "content"), [("files/a", b"evil"), ("files/a", None), (CHECKSUMS, b"{")])
def test_a_damaged_cache_entry_is_made_again(tmp_path, monkeypatch, name, content):
    monkeypatch.setenv("FOGHILL_CACHE", str(tmp_path))
    layer = Layer("kind", {}, [], lambda out: (out / "a").write_bytes(b"good"))
    spoilt = layer.folder().parent / name
    os.utime(spoilt, (0, 0))
    layer.folder()
    spoilt.write_bytes(content) if content else spoilt.unlink()
    assert (layer.folder() / "a").read_bytes() == b"good"


def test_serve_remembers_a_save_made_while_the_course_cannot_be_read(course):
    course.write({"01-a.md": lesson("Old words.")})
    builder = Builder(course.folder)
    builder.build()
    (course.folder / "course.yml").unlink()
    course.write({"01-a.md": lesson("New words.")})
    with pytest.raises(CourseError):
        builder.build(["course.yml", "01-a.md"])
    course.write({"course.yml": "title: Tiny\n"})
    assert "New words." in builder.build(["course.yml"]).lessons[0].html
    builder.close()


def test_serve_reuses_only_what_a_save_left_alone(course):
    def save(case, sample):
        parts = block("cases", case) + block("solution", "def double(x): return 2 * x")
        exercise = block("exercise double", "def double(x): pass", parts)
        course.write({"01-a.md": lesson(f"```js\n{sample}\n```\n\n{exercise}")})

    save("double(1)\ndouble(2)", "first")
    with contextlib.closing(Builder(course.folder, drafts=True)) as builder:
        builder.build()
        save("double(1)\ndouble(2)", "second")
        html = builder.build(["01-a.md"]).lessons[0].html
        assert ">second<" in html and ">first<" not in html
        save("double(1)", "second")
        with pytest.raises(CourseError, match="always returns 2"):
            builder.build(["01-a.md"])


def test_serve_gives_the_numbers_of_a_fresh_build_and_draws_no_variant_again(course, capfd):
    def save(prose, start=1):
        drawing = block("variants 3", "import os, random\nos.write(1, b'drawn')\nn = random.randint(2, 99)")
        question = (
            f"::: numbers q\n{drawing}Add `{{python}} n` and `{{python}} next(ticks)`.\n\n- Sum = `n`\n:::"
        )
        trace = block("trace", "def steps():\n    yield Frame([], 'At {{next(ticks)}}.')")
        counting = block("setup", f"import itertools\nticks = itertools.count({start})")
        tick, data = "`{python} next(ticks)`", "`{python} open('data/a.txt').read()`"
        parts = [counting, f"{prose} {tick}", trace, question, f"{prose} {tick} {data}"]
        course.write({"01-a.md": lesson("\n\n".join(parts))})

    def served(*changed):
        capfd.readouterr()
        html, was_drawn = builder.build(changed).lessons[0].html, "drawn" in capfd.readouterr().out
        assert html == build_site(course.folder).lessons[0].html
        return was_drawn

    course.write({"data/a.txt": "one"})
    save("First.")
    with contextlib.closing(Builder(course.folder, drafts=True)) as builder:
        assert served()
        for prose in ("Second.\n\nMore.", "Third."):
            save(prose)
            assert not served("01-a.md")
        course.write({"data/a.txt": "two"})
        assert served("data/a.txt")
        save("Third.", start=5)
        assert served("01-a.md")
