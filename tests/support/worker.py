"""The Python of a learner's worker, run in this process."""

import yaml

from page_python.practice.output import collect_into
from page_python.practice.worker import Lesson
from tests.support.courses import ROOT

WORDS = yaml.safe_load((ROOT / "site_template/words.yml").read_text(encoding="utf-8"))
SETUP = "import numpy as np\nfrom pycore import gradient\nkm, minutes = [1, 3], [3, 9]"


class Worker:
    def __init__(self, setup=SETUP):
        self.lesson = Lesson(setup)

    def run(self, code, *, apart=False, answers=()):
        """The outputs. The code must ask for exactly these answers."""
        outputs = []
        result = self.lesson.run({"code": code, "apart": apart}, collect_into(outputs))
        for text in answers:
            assert "asks" in result
            result = self.lesson.answer({"text": text}, collect_into(outputs))
        assert "asks" not in result
        return outputs

    def check(self, code, exercise, emit=lambda output: None):
        return self.lesson.check({"code": code, "exercise": exercise}, emit)
