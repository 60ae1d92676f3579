"""A teacher adapts the shipped course: edits two lessons, drops one, and adds one that reads a CSV."""

import re

import pytest
from lxml import html

from tests.support.courses import TinyCourse, foghill, lesson

DROPPED = "01-what-is-machine-learning.md"
EDITED = ("02-the-loss.md", "03-gradient-descent.md")
LINK_TO_A_LESSON = re.compile(r"\[([^\[\]]+)\]\(([\w-]+\.md)[^)]*\)")

ADDED = {
    "data/plants.csv": "day,height\n1,2\n2,4\n4,8\n",
    "figures/plants.py": """
        import numpy as np
        from pycore import loss
        from pycore.drawing import Plot, Scene, Slider, figure

        DAY, HEIGHT = np.loadtxt("data/plants.csv", delimiter=",", skiprows=1).T

        @figure(w=Slider("w", 0, 4, start=1))
        def plants(w):
            return Scene(Plot("day", "height").points(DAY, HEIGHT), readouts={"loss": loss(w, DAY, HEIGHT)})
    """,
    "04-our-plants.md": lesson(
        """
        Use [the loss](02-the-loss.md#squares-of-ours) on our own plants.

        ::: figure plants
        :::

        ::: cell
        ```python
        print(open("data/plants.csv").read())
        ```
        :::
        """,
        title="Our plants",
    ),
}


@pytest.mark.slow
def test_adapting_the_shipped_course(tmp_path):
    folder = tmp_path / "course"
    assert foghill("new", folder, "--from", "how-models-learn").returncode == 0
    course = TinyCourse(tmp_path, {"course.yml": "title: Fitting lines in Year 12\n"})

    def edit(name, change):
        course.write({name: change((folder / name).read_text(encoding="utf-8")).encode()})

    def unlink_missing_lessons():
        for path in folder.glob("*.md"):
            edit(path.name, lambda text: LINK_TO_A_LESSON.sub(keep_if_it_exists, text))

    def keep_if_it_exists(link):
        return link[0] if (folder / link[2]).exists() else link[1]

    for later in [
        *sorted(folder.glob("[0-9]*.md"))[3:],
        folder / "playground.md",
    ]:  # they would only make this slower
        later.unlink()
    unlink_missing_lessons()

    edit(EDITED[0], lambda text: text + "\n## Squares of ours\n\nMeasure a plant tonight.\n")
    edit(EDITED[1], lambda text: re.sub("(?m)^title: .*", "title: Walking downhill", text, count=1))
    (folder / DROPPED).unlink()
    course.write(ADDED)

    dangling = [
        f'{path.name}:{number}: The link to "{DROPPED}" leads nowhere. Remove it, or add that lesson.'
        for path in sorted(folder.glob("*.md"))
        for number, line in enumerate(path.read_text(encoding="utf-8").split("\n"), 1)
        if f"]({DROPPED}" in line
    ]
    assert len(dangling) >= 2
    assert course.faults() == dangling

    unlink_missing_lessons()
    site = course.build()
    pages = {path.stem: html.fromstring(path.read_text(encoding="utf-8")) for path in site.glob("*.html")}
    assert "what-is-machine-learning" not in pages
    assert "Lesson 1 of 3" in pages["the-loss"].text_content()
    assert "Measure a plant tonight." in pages["the-loss"].text_content()
    assert pages["gradient-descent"].xpath("string(//h1)") == "Walking downhill"
    assert pages["our-plants"].xpath("normalize-space(//output[@name='loss'])") == "7.00"
    assert "How Models Learn" not in pages["our-plants"].text_content()
    assert list(site.glob("assets/plants.*"))
    assert not list(site.glob("assets/digits.*")), "no lesson that is left reads this"
