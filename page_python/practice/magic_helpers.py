"""What the Python that stands for `%time`, `%timeit` and `%%capture` calls."""

import statistics
import sys
import textwrap
import time
from types import SimpleNamespace
from typing import Any

from page_python.practice.output import current_screen
from page_python.practice.program import Program

_RUNS = 7
_LEAST_RUN_SECONDS = 0.04  # a browser's clock may tick only once a millisecond
_ENOUGH_SECONDS = 3
_TIMED = """
def timed(_loops, _clock):
{setup}
    _began = _clock()
    for _ in range(_loops):
{code}
    return _clock() - _began
"""


class Stopwatch:
    def __init__(self) -> None:
        self._began = time.perf_counter()

    def report(self) -> None:
        print(f"Wall time: {_duration(time.perf_counter() - self._began)}")

    def passing(self, value: Any) -> Any:
        self.report()
        return value

    def __enter__(self) -> None:
        pass

    def __exit__(self, *error: object) -> None:
        self.report()


def execute(code: str) -> None:
    Program(code).run(sys._getframe(1).f_globals)


def time_cell() -> None:
    current_screen().at_end.append(Stopwatch().report)


def silence_cell() -> None:
    current_screen().mute()


def timeit(code: str, setup: str = "", loops: int = 0, runs: int = 0, returned: bool = False) -> Any:
    """As in IPython, the names that `code` sets are its own."""
    caller = sys._getframe(1)
    scope = {**caller.f_globals, **caller.f_locals}
    body = textwrap.indent(code if code.strip() else "pass", " " * 8)
    Program(_TIMED.format(setup=textwrap.indent(setup, " " * 4), code=body)).run(scope)
    count = loops or 1
    totals = [scope["timed"](count, time.perf_counter)]
    while not loops and totals[0] < _LEAST_RUN_SECONDS:
        count *= 10 if totals[0] < _LEAST_RUN_SECONDS / 5 else 5
        totals = [scope["timed"](count, time.perf_counter)]
    while len(totals) < (runs or _RUNS) and (runs or sum(totals) < _ENOUGH_SECONDS):
        totals.append(scope["timed"](count, time.perf_counter))
    times = [total / count for total in totals]
    mean, spread = statistics.fmean(times), statistics.pstdev(times)
    how = f"mean ± std. dev. of {_several(len(times), 'run')}, {_several(count, 'loop')} each"
    print(f"{_duration(mean)} ± {_duration(spread)} per loop ({how})")
    result = SimpleNamespace(average=mean, stdev=spread, best=min(times), worst=max(times), timings=times)
    return result if returned else None


def _several(count: int, thing: str) -> str:
    return f"{count:,} {thing}{'' if count == 1 else 's'}"


def _duration(seconds: float) -> str:
    units = ((1, "s"), (1e-3, "ms"), (1e-6, "µs"))
    size, unit = next((each for each in units if seconds >= each[0]), (1e-9, "ns"))
    return f"{float(f'{seconds / size:.3g}'):g} {unit}"
