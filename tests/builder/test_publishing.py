"""What goes into the site, and what the builder leaves alone."""

import html
import re

import pytest

from tests.support.courses import cell, foghill, lesson, setup
from tests.support.shipped import LESSON_COUNT


def contents(folder):
    return {
        path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*") if path.is_file()
    }


def test_only_what_lessons_refer_to_is_published(course):
    course.write(
        {
            "01-a.md": lesson("![A hill](<images/the hill.png>) [Data](data/trips.csv)\n\n<!-- PRIVATE -->"),
            "02-b.md": lesson("PRIVATE", title="PRIVATE", draft="true"),
            "images/the hill.png": b"a hill",
            "data/trips.csv": "km\n1\n",
            **dict.fromkeys(
                ["README.md", "_notes.md", ".env", "data/grades.csv", "figures/old.py"], "PRIVATE"
            ),
        }
    )
    site = contents(course.build())
    page = site["a.html"].decode()
    assert site[re.search(r'<img alt="A hill" src="(.*?)"', page)[1]] == b"a hill"
    assert site[re.search(r'href="([^"]*)" download="trips.csv"', page)[1]] == b"km\n1\n"
    assert [name for name, content in site.items() if b"PRIVATE" in content] == []
    assert not list(course.folder.rglob("__pycache__"))


def test_lessons_are_in_number_order_and_unlisted_pages_are_not_counted(course):
    course.write(
        {
            "9-nine.md": lesson("[Extra](extra.md#more) [Été](<100-Été à Paris.md>)"),
            "10-ten.md": lesson(""),
            "50-aside.md": lesson("", unlisted="true"),
            "100-E\u0301te\u0301 a\u0300 Paris.md": lesson(""),
            "extra.md": lesson("## More", unlisted="yes"),
        }
    )
    (course.folder / "course.yml").rename(course.folder / "course.yaml")
    site = {
        name: content.decode() for name, content in contents(course.build()).items() if name.endswith(".html")
    }
    assert "Lesson 3 of 3" in site["été-à-paris.html"]
    assert 'href="extra.html#more"' in site["nine.html"]
    assert re.search(r'<a [^>]*rel="next"[^>]*>', site["ten.html"])[0].count(
        "%C3%A9t%C3%A9-%C3%A0-paris.html"
    )
    assert not re.search(r"Lesson \d of", site["extra.html"] + site["aside.html"])


def test_settings_stay_text(course):
    text = "'</script><img src=x onerror=alert(1)>\"'"
    course.write(
        {
            "course.yml": f"title: {text}\nsummary: {text}\nauthor: {text}\n",
            "01-a.md": lesson("", title=text, tagline=text, summary=text, tags=f"[{text}]"),
        }
    )
    for name, content in contents(course.build()).items():
        assert not name.endswith(".html") or b"<img src=x" not in content


def test_a_rebuild_removes_its_own_old_files_and_no_others(course):
    course.write(
        {
            "01-a.md": lesson(""),
            "02-b.md": lesson(""),
            "../site/CNAME": "mine",
            "../site/assets/me.png": "mine",
        }
    )
    course.build()
    (course.folder / "02-b.md").unlink()
    site = contents(course.build())
    assert "b.html" not in site
    assert site["CNAME"] == site["assets/me.png"] == b"mine"


@pytest.mark.parametrize("built_before", [False, True])
def test_a_file_that_the_builder_did_not_write_is_never_replaced(course, built_before):
    course.write({"01-a.md": lesson("")})
    if built_before:
        course.build()
    course.write({"../site/a.html": "mine", "02-b.md": lesson("")})
    before = contents(course.site)
    result = course.run("build", "-o", course.site)
    assert result.returncode == 1
    assert "a.html is in the way" in result.stderr
    assert contents(course.site) == before


def test_the_output_can_be_the_course_itself_but_not_a_file(course):
    before = contents(course.write({"01-a.md": lesson("")}).folder)
    assert [course.run("build", "-o", place).returncode for place in (".", ".", "01-a.md")] == [0, 0, 1]
    assert before.items() <= contents(course.folder).items()


def test_a_fault_leaves_the_last_good_site(course):
    before = contents(course.write({"01-a.md": lesson("Good.")}).build())
    course.write({"01-a.md": lesson("Better."), "02-b.md": lesson("::: odd")})
    assert course.run("build", "-o", course.site).returncode == 1
    assert contents(course.site) == before


def test_lessons_do_not_share_the_state_of_a_module(course):
    body = "::: setup\n```python\nimport tally\ntally.seen.append(1)\n```\n:::\n`{python} len(tally.seen)`"
    course.write({"tally.py": "seen = []", **{f"{n}-n{n}.md": lesson(body) for n in range(20)}})
    site = contents(course.build())
    assert all(b'<span class="value">1</span>' in site[f"n{n}.html"] for n in range(20))


def test_lessons_do_not_share_the_state_of_python(course):
    code = "import decimal\nthird = decimal.Decimal(1) / 3\ndecimal.getcontext().prec = 2"
    body = setup(code) + "`{python} len(str(third))`"
    site = contents(course.write({f"{n}-n{n}.md": lesson(body) for n in range(10)}).build())
    assert all(b'<span class="value">30</span>' in site[f"n{n}.html"] for n in range(10))


@pytest.mark.slow
def test_outside_a_course_the_shipped_one_is_meant(tmp_path):
    result = foghill("check", cwd=tmp_path)
    assert "this is the course that Foghill ships with" in result.stderr
    assert result.stdout == f"No faults in {LESSON_COUNT} lessons.\n"


def test_a_video_is_copied_only_for_the_code_that_opens_it(course):
    code = """
import os
if os.path.exists("media"):
    os.rename("media", "moved")
files = "moved/unused.mp4", "moved/table.db", "data/clip.mp4"
filled = [os.stat(file).st_blocks > 0 for file in files]
with open("moved/used.MP4", "rb") as used:
    print("read", used.read(3), os.path.getsize(files[0]), filled)
"""
    names = ("media/used.MP4", "media/unused.mp4", "media/table.db", "data/clip.mp4")
    course.write({**dict.fromkeys(names, b"abc" * 9000), "01-one.md": lesson(cell(code), outputs="true")})
    page = html.unescape((course.build() / "one.html").read_text("utf-8"))
    assert "read b'abc' 27000 [False, True, True]" in page
