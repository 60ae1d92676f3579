"""The reader's choices, with the rules' own wherever they have made none, as a task and a recipe."""

import re
from typing import Any, TypeAlias

import numpy as np

from page_python.playground.sheet import CATEGORY, MOST_CLASSES, NUMBER, Field, Sheet
from page_python.playground.wording import PlaygroundProblem, Wording
from page_python.tables.account import shorten
from page_python.tables.cells import TIME
from pycore.tabular import CategoryInput, Recipe, Task
from pycore.tabular.inputs import gaps_in

Json: TypeAlias = dict[str, Any]

FEWEST_ROWS = 10
MOST_NUMBERS = 4_000_000
MOST_PARAMETERS = 50_000
MOST_LAYERS, MOST_UNITS = 6, 256
_ROWS_FOR_A_NETWORK = 100


class Setup:
    """`choices` are by the names of the page's fields. A column's are "use NAME" and "kind NAME"."""

    def __init__(self, sheet: Sheet, choices: Json) -> None:
        self.sheet, self._choices = sheet, choices
        self.target = sheet.fields.get(choices.get("target", "")) or sheet.first_target
        self.target_kind = self._kind(
            f"target_kind {self.target.name}", self.target, self.target.kind_as_target
        )
        self._others = [each for each in sheet.fields.values() if each is not self.target]
        first = sheet.first_inputs(self.target)
        self.inputs = [each for each in self._others if choices.get(f"use {each.name}", each.name in first)]
        self._answered = np.flatnonzero(~gaps_in(self.target.values(self.target_kind)))
        self.rows = [sheet.contents.rows[place] for place in self._answered]
        # A few rows can neither feed a network nor spare any for validation.
        has_plenty = len(self.rows) >= _ROWS_FOR_A_NETWORK
        is_network = choices["model"] == "network" if "model" in choices else has_plenty
        self.model = "network" if is_network else "line" if self.target_kind == NUMBER else "logistic"
        self.keeps_best = bool(choices.get("keep_best", has_plenty))

    def _kind(self, key: str, field: Field, first: str) -> str:
        return str(self._choices[key]) if self._choices.get(key) in field.kinds else first

    def _input_kind(self, field: Field) -> str:
        return self._kind(f"kind {field.name}", field, field.kinds[0])

    def recipe(self) -> Recipe:
        usual = Recipe()
        numbers = {
            name: type(getattr(usual, name))(self._choices.get(name, getattr(usual, name)))
            for name in ("activation", "rate", "steps", "batch_size", "seed")
        }
        return Recipe(self._layers(usual) if self.model == "network" else (), **numbers)

    def _layers(self, usual: Recipe) -> tuple[int, ...]:
        if "layers" not in self._choices:
            return tuple(usual.layers)
        sizes = re.findall(r"[^\s,;x×()\[\]]+", self._choices["layers"])
        is_sound = all(size.isdecimal() and len(size) < 9 and 1 <= int(size) <= MOST_UNITS for size in sizes)
        if not (is_sound and 1 <= len(sizes) <= MOST_LAYERS):
            raise PlaygroundProblem("layers", layers=MOST_LAYERS, units=MOST_UNITS)
        return tuple(map(int, sizes))

    def task(self, recipe: Recipe) -> Task:
        answers, name = self.target.values(self.target_kind)[self._answered], self.target.name
        distinct = len(set(answers.tolist()))
        if len(answers) < FEWEST_ROWS:
            raise PlaygroundProblem("few_rows", count=len(answers), fewest=FEWEST_ROWS, target=name)
        if distinct == 1:
            raise PlaygroundProblem("constant_target", target=name)
        if self.target_kind != NUMBER and distinct > MOST_CLASSES:
            raise PlaygroundProblem("many_classes", target=name, count=distinct, most=MOST_CLASSES)
        if not self.inputs:
            raise PlaygroundProblem("no_inputs")
        inputs = {each.name: each.values(self._input_kind(each))[self._answered] for each in self.inputs}
        task = Task(inputs, answers, validation=self.keeps_best, seed=recipe.seed)
        if len(answers) * task.width > MOST_NUMBERS:
            raise PlaygroundProblem("many_numbers", count=len(answers) * task.width, most=MOST_NUMBERS)
        if (parameters := task.network(recipe).parameters) > MOST_PARAMETERS:
            raise PlaygroundProblem("many_parameters", count=parameters, most=MOST_PARAMETERS)
        return task

    def describe(self, task: Task | None, say: Wording) -> Json:
        """What the page's fields should show."""
        unanswered = len(self.sheet.contents.rows) - len(self.rows)
        target_notes = [say("unanswered", count=unanswered)] if unanswered else []
        return {
            "names": list(self.sheet.fields),
            "target": self.target.name,
            "target_kind": self.target_kind,
            "target_kinds": self.target.kinds,
            "target_note": " ".join(
                [*target_notes, *self._reading_notes(self.target, self.target_kind, say)]
            ),
            "model": self.model,
            "keep_best": self.keeps_best,
            "columns": [
                {
                    "name": each.name,
                    "is_used": each in self.inputs,
                    "kind": self._input_kind(each),
                    "kinds": each.kinds,
                    "note": " ".join(self._notes(each, task, say)),
                }
                for each in self._others
            ],
        }

    def _notes(self, field: Field, task: Task | None, say: Wording) -> list[str]:
        if field not in self.inputs:
            return [say(f"unused_{field.objection}")] if field.objection else []
        notes = self._reading_notes(field, self._input_kind(field), say)
        if task is None:
            return notes
        encoder, values = task.inputs[field.name], task.columns[field.name]
        gaps = int(gaps_in(values).sum())
        if not isinstance(encoder, CategoryInput):
            return [say("gaps_number", count=gaps), *notes] if gaps else notes
        names = shorten(", ".join(filter(None, encoder.categories)), 40)
        others = int((encoder.places(values) == encoder.width).sum())
        return [
            say("categories", count=encoder.width, names=names),
            *([say("gaps_category", count=gaps)] if gaps else []),
            *([say("rare", count=others)] if others else []),
            *notes,
        ]

    def _reading_notes(self, field: Field, kind: str, say: Wording) -> list[str]:
        if kind != NUMBER:
            respelt = [*field.respelt.items()][:1] if kind == CATEGORY else []
            return [
                say("respelt", word=shorten(word, 30), usual=shorten(usual, 30)) for word, usual in respelt
            ]
        unread = [note.row for note in self.sheet.contents.unread if note.column is field.column]
        cells = [(row.line, shorten(row.cell(field.column.index), 30)) for row in unread[:1]]
        notes = [say("unread", count=len(unread), line=line, cell=cell) for line, cell in cells]
        return [*notes, say("times")] if field.column.unit == TIME else notes
