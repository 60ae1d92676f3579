"""One lesson's code exercises. They see its setup and nothing that a cell has done."""

import json
from typing import Any, TypeAlias

from page_python.practice.errors import describe_error, learner_program
from page_python.practice.judge import Judge
from page_python.practice.output import Emit
from page_python.practice.program import Program
from page_python.practice.setup import SetupRun
from page_python.practice.slips import hint_for_code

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
                Program(exercise["solution"]),
                exercise["tolerance"],
                Program(exercise["check"]) if exercise.get("check") else None,
            )
            for code in exercise["mistakes"]:
                judge.add_mistake(Program(code))
            self._judges[key] = judge
        return self._judges[key]

    def check(self, code: str, exercise: Json, emit: Emit) -> Json:
        """Emits how long to wait for the verdict, going by the solution's time on this device."""
        judge = self.judge_for(exercise)
        program = learner_program(code)
        emit({"seconds": _LEAST_SECONDS + _TIMES_SLOWER * judge.solution_seconds})
        verdict = judge.judge(program)
        return {
            "right": verdict.right,
            "message": verdict.message,
            "mistake": verdict.mistake,
            "case": verdict.case,
            "printed": verdict.printed,
            "error": verdict.error and describe_error(verdict.error, program),
            "hint": None if verdict.right or verdict.error else hint_for_code(code),
        }
