import shutil
import subprocess
import sys
import zipfile

import pytest
import yaml

from tests.support.courses import FOGHILL, ROOT, foghill
from tests.support.shipped import LESSON_COUNT


def test_a_new_course_builds_with_one_of_everything(tmp_path):
    result = foghill("new", "Mes leçons", cwd=tmp_path)
    assert 'cd "Mes leçons"' in result.stdout
    folder = tmp_path / "Mes leçons"
    assert foghill("build", cwd=folder).returncode == 0
    page = (folder / "_site/interest-on-interest.html").read_text("utf-8")
    for kind in ("driven", "trace", "quiz", "exercise"):
        assert page.count(f' data-{kind}="') == 1
    assert 'data-figure="savings"' in page
    assert 'data-cell="doubling"' in page
    assert yaml.safe_load((folder / "course.yml").read_bytes())["id"] == "mes-leçons"

    assert foghill("zip", cwd=folder).returncode == 0
    subprocess.run(["git", "init", "-q"], cwd=folder, check=True)
    kept = subprocess.check_output(["git", "ls-files", "-o", "--exclude-standard"], cwd=folder, text=True)
    assert [name for name in kept.split() if not name.endswith(".whl")] == [
        ".github/workflows/pages.yml",
        ".gitignore",
        "01-interest-on-interest.md",
        "README.md",
        "course.yml",
        "figures/savings.py",
        "figures/your_savings.py",
    ]


@pytest.mark.slow
def test_the_shipped_course_is_copied_whole_under_its_own_name(tmp_path):
    (tmp_path / ".git").mkdir()
    assert foghill("new", ".", "--from", "how-models-learn", cwd=tmp_path).returncode == 0
    for path in (ROOT / "content").rglob("*"):
        if path.is_file() and path.suffix != ".pyc" and path.name != "course.yml":
            assert (tmp_path / path.relative_to(ROOT / "content")).read_bytes() == path.read_bytes()
    assert yaml.safe_load((tmp_path / "course.yml").read_bytes())["id"] == tmp_path.name
    assert foghill("check", cwd=tmp_path).stdout == f"No faults in {LESSON_COUNT} lessons.\n"


def test_hidden_files_in_a_checkout_stay_out_of_a_new_course(tmp_path):
    checkout, course = tmp_path / "checkout", tmp_path / "course"
    litter = shutil.ignore_patterns(".git", ".venv", ".hypothesis", "*_cache", "__pycache__", "node_modules")
    shutil.copytree(ROOT, checkout, ignore=litter)
    (checkout / "content/.env").write_text("private")
    (checkout / "content/notes.txt").write_text("public")
    command = [sys.executable, "-m", "builder", "new", course, "--from", "how-models-learn"]
    subprocess.run(command, cwd=checkout, check=True)
    assert (course / "notes.txt").exists() and not (course / ".env").exists()
    with zipfile.ZipFile(next(course.glob(".github/*.whl"))) as wheel:
        assert "builder/content/notes.txt" in wheel.namelist()
        assert "builder/content/.env" not in wheel.namelist()


@pytest.mark.parametrize(("target", "problem"), [(".", "already has files in it"), (".notes", "is a file")])
def test_what_is_there_already_is_left_alone(tmp_path, target, problem):
    (tmp_path / ".notes").write_text("mine")
    result = foghill("new", target, cwd=tmp_path)
    assert (result.returncode, result.stderr) == (
        1,
        f"{target} {problem}. Name a new folder, or an empty one.\n",
    )
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [(".notes", "mine")]


def test_an_unknown_course_to_copy_is_wrong_usage(tmp_path):
    result = foghill("new", "mine", "--from", "other", cwd=tmp_path)
    assert result.returncode == 2 and "how-models-learn" in result.stderr
    assert not list(tmp_path.iterdir())


def test_a_full_disk_leaves_the_folder_empty_for_another_try(tmp_path):
    result = subprocess.run(
        ["sh", "-c", 'ulimit -f 100; exec "$0" new .', FOGHILL], cwd=tmp_path, capture_output=True
    )
    assert result.returncode == 1 and b"File too large" in result.stderr
    assert not list(tmp_path.iterdir())
