"""The palette, and what the builder says and does about callouts, accents and page size."""

import itertools
import re

import numpy as np
import pytest

from tests.support.courses import ROOT, lesson

MEANINGS = ("data", "model", "high", "low", "gradient")

# Machado, Oliveira and Fernandes (2009), at full severity, on linear light.
SIGHT = {
    "usual": np.eye(3),
    "protanopia": [[0.1523, 1.0526, -0.2049], [0.1145, 0.7863, 0.0992], [-0.0039, -0.0481, 1.0520]],
    "deuteranopia": [[0.3673, 0.8606, -0.2280], [0.2801, 0.6725, 0.0474], [-0.0118, 0.0429, 0.9689]],
    "tritanopia": [[1.2555, -0.0767, -0.1788], [-0.0784, 0.9308, 0.1476], [0.0047, 0.6914, 0.3039]],
}
# Björn Ottosson's Oklab, in which a distance of 0.02 is just noticeable.
TO_CONES = np.array([[0.4122, 0.5363, 0.0514], [0.2119, 0.6807, 0.1074], [0.0883, 0.2817, 0.6300]])
TO_OKLAB = np.array([[0.2105, 0.7936, -0.0041], [1.9780, -2.4286, 0.4506], [0.0259, 0.7828, -0.8087]])


@pytest.fixture(params=["light", "dark"])
def palette(request):
    """Each token's colour, in linear light."""
    light, dark, _ = (ROOT / "site_template/styles/tokens.css").read_text().split("@media")
    tokens = re.findall(r"--([\w-]+): #(\w{6});", light if request.param == "light" else dark)
    values = {name: np.array(list(bytes.fromhex(code))) / 255 for name, code in tokens}
    return {
        name: np.where(v <= 0.04045, v / 12.92, ((v + 0.055) / 1.055) ** 2.4) for name, v in values.items()
    }


def test_every_colour_of_text_has_aa_contrast_on_every_background(palette):
    backgrounds = ("paper", "card", "surface")
    inks = set(palette) - {*backgrounds, "rule", "edge", "sky", "horizon", "sun"}
    assert inks > set(MEANINGS)
    for ink, background in itertools.product(inks, backgrounds):
        darker, lighter = sorted(
            palette[name] @ [0.2126, 0.7152, 0.0722] + 0.05 for name in (ink, background)
        )
        assert lighter / darker >= 4.5, (ink, background)


@pytest.mark.parametrize("sight", SIGHT)
def test_colour_blind_readers_can_tell_the_meanings_apart(palette, sight):
    seen = {
        name: TO_OKLAB @ np.cbrt(TO_CONES @ np.clip(SIGHT[sight] @ palette[name], 0, 1)) for name in MEANINGS
    }
    for one, other in itertools.combinations(MEANINGS, 2):
        assert np.linalg.norm(seen[one] - seen[other]) > 0.06, (one, other)
    assert np.linalg.norm(seen["high"] - seen["low"]) > 0.2


def test_faults_in_callouts_reveals_and_the_accent(course):
    body = "::: callout mistake\nText.\n:::\n::: callout note\n:::\n::: reveal\n:::\n"
    course.write({"course.yml": "title: Tiny\naccent: teel\n", "01-a.md": lesson(body)})
    assert course.faults() == [
        '01-a.md:4: There is no kind of callout called "mistake". Did you mean "mistakes"?',
        '01-a.md:7: This callout is empty. Write its text before the closing ":::".',
        '01-a.md:9: There is nothing to reveal. Write the answer before the closing ":::".',
        'course.yml:2: There is no colour called "teel". Did you mean "teal"?',
    ]


def test_a_page_outside_the_sequence_cannot_open_a_part(course):
    course.write({"01-a.md": lesson("Text."), "b.md": lesson("Text.", part="More", unlisted="true")})
    (fault,) = course.faults()
    assert "b.md:3: Only a numbered lesson can open a part." in fault


def test_a_lessons_page_does_not_grow_with_the_course(course):
    def size_among(count):
        course.write({f"{n:03}-l{n:03}.md": lesson("Text.", f"Lesson {n:03}") for n in range(count)})
        return (course.build() / "l001.html").stat().st_size

    assert size_among(10) == pytest.approx(size_among(99), abs=10)
