"""The faults of a `::: playground` block."""

from tests.support.courses import lesson
from tests.support.playground import STARTER, playground_block, shop_table


def test_each_fault_is_named_at_its_line(course):
    course.write(
        {
            "data/shop.csv": shop_table(30),
            "data/tiny.csv": "x,y\n1,2\n3,5\n",
            "01-a.md": lesson(
                playground_block("data/shop.csv predicts prise", "data/tiny.csv", "data/no.csv")
            ),
            "02-b.md": lesson(playground_block(code=STARTER.replace("def step", "def stride"))),
            "03-c.md": lesson(
                playground_block(code=STARTER.replace("return softmax_loss", "return softmax"))
            ),
            "04-d.md": lesson(playground_block("") + "::: playground\n:::\n"),
        }
    )
    faults = course.faults()
    expected = [
        ("01-a.md:5:", 'no column called "prise"'),
        ("01-a.md:7:", "cannot be trained on"),
        ("01-a.md:9:", "data/no.csv"),
        ("02-b.md:", 'no function called "step"'),
        ("03-c.md:14:", "softmax"),
        ("04-d.md:5:", "A dataset names a file"),
        ("04-d.md:", "holds one piece of Python"),
    ]
    assert len(faults) == len(expected), faults
    for fault, (place, words) in zip(faults, expected, strict=True):
        assert place in fault and words in fault, faults
