"""One lesson's code exercises. They see its setup and nothing that a cell has done."""

import json
from typing import Any, TypeAlias

from page_python.practice.answer_record import AnswerRecord
from page_python.practice.judge import Judge, Verdict
from page_python.practice.output import Emit
from page_python.practice.program import Program
from page_python.practice.setup import SetupRun

Json: TypeAlias = dict[str, Any]

_LEAST_SECONDS = 5
_TIMES_SLOWER = 20
"""A plain loop may be this much slower than the solution, and still be right."""


class Exercises:
    def __init__(self, setup: SetupRun) -> None:
        self._setup = setup
        self._judges: dict[str, Judge] = {}

    def judge_for(self, exercise: Json) -> Judge:
        key = json.dumps(exercise)
        if key not in self._judges:
            judge = Judge(
                self._setup,
                Program(exercise["cases"]),
                AnswerRecord.loads(exercise["answers"])
                if exercise.get("answers")
                else Program(exercise["solution"]),
                exercise["tolerance"],
                Program(exercise["check"]) if exercise.get("check") else None,
            )
            for code in exercise["mistakes"]:
                judge.add_mistake(Program(code))
            self._judges[key] = judge
        return self._judges[key]

    def check(self, program: Program, exercise: Json, emit: Emit) -> Verdict:
        """Emits how long to wait for the verdict, going by the solution's time on this device."""
        judge = self.judge_for(exercise)
        emit({"seconds": _LEAST_SECONDS + _TIMES_SLOWER * judge.record.seconds})
        return judge.judge(program)
