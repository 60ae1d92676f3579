"""Made-up hand-ins, the zips that an LMS puts them in, and a report's files read back."""

import csv
import io
import json
import random
import zipfile
from typing import Any

from page_python.report.outline import Outline, QuestionOutline

START = 1_798_868_000_000
CODE = "def loss(w, x, y):\n    errors = w * x - y\n    return (errors ** 2).mean()  # try {}\n"


def entry(*outcomes: bool | str, **fields: Any) -> dict[str, Any]:
    """Each outcome is a check: right, wrong, or wrong with the mistake of that name."""
    checks = [
        {
            "at": START + index,
            "right": each is True,
            **({"mistakes": [each]} if isinstance(each, str) else {}),
        }
        for index, each in enumerate(outcomes)
    ]
    checks[0]["first"] = True
    return {
        "result": "right" if outcomes[-1] is True else "wrong",
        "firstRight": outcomes[0] is True,
        "solved": True in outcomes,
        "checks": checks,
        "at": START + len(outcomes),
        **fields,
    }


def hand_in(name: str, work: dict[str, Any], learner_id: str | None = None, **fields: Any) -> bytes:
    learner = {"id": f"id of {name}" if learner_id is None else learner_id, "name": name}
    data = {"format": "foghill-work", "version": 2, "course": "tiny", "learner": learner}
    return json.dumps({**data, "exported": START + 1000, "work": work, **fields}, indent=2).encode()


def zipped(files: dict[str, bytes]) -> bytes:
    with zipfile.ZipFile(buffer := io.BytesIO(), "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def rows_of(sheet: bytes) -> list[dict[str, str]]:
    return list(csv.DictReader(io.StringIO(sheet.decode("utf-8-sig"), newline="")))


def simulated_class(outline: Outline, size: int, lessons: slice = slice(None)) -> dict[str, bytes]:
    """As in Moodle's zip. Learners and questions differ, and one learner in fifteen does nothing."""
    chance = random.Random(0)
    questions = [each for lesson in outline["lessons"][lessons] for each in lesson["questions"]]
    difficulty = [chance.betavariate(2, 4) for _ in questions]
    files = {}
    for number in range(1, size + 1):
        weakness = chance.uniform(0.4, 1.6)
        work = {
            question["key"]: _attempts(question, weakness * hard, chance)
            for question, hard in zip(questions, difficulty, strict=True)
            if number % 15 and chance.random() > 0.05
        }
        path = f"Learner {number:04}_{number}_assignsubmission_file/{outline['id']}-work.json"
        files[path] = hand_in(f"Learner {number:04}", work, course=outline["id"])
    return files


def _attempts(question: QuestionOutline, failing: float, chance: random.Random) -> dict[str, Any]:
    options = list(question["options"] or ())
    names = [f"{name}@{options.index(name)}" if options else name for name in question["mistakes"]]
    outcomes: list[bool | str] = []
    while True not in outcomes and len(outcomes) < 5 and (not outcomes or chance.random() > 0.15):
        mistake = names[min(int(chance.expovariate(1.2)), len(names) - 1)] if names else False
        outcomes.append(mistake if chance.random() < failing else True)
    is_code = not (options or question["wrong_values"])
    answer = (
        {"code": CODE.format(chance.random())} if is_code else {"response": f"w = {chance.randrange(50)}"}
    )
    return entry(*outcomes, fingerprint=question["fingerprint"], **answer)
