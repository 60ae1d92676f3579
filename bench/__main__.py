"""python -m bench [TOPIC...]: measures Foghill against its targets. A topic is a module here with `run`."""

import argparse
import importlib
import re
import sys
import tempfile
import time
import traceback
from pathlib import Path

from bench.harness import Bench, describe_machine


def main() -> int:
    modules = sorted(Path(__file__).parent.glob("*.py"))
    topics = [path.stem for path in modules if re.search(r"(?m)^def run\(", path.read_text("utf-8"))]
    parser = argparse.ArgumentParser(prog="python -m bench", description=__doc__)
    parser.add_argument("topics", nargs="*", metavar="TOPIC", help=f"{', '.join(topics)}; all by default")
    parser.add_argument("--full", action="store_true", help="more repeats and the largest sizes")
    parser.add_argument("--repeats", type=int, help="samples of each measurement (3, or 7 with --full)")
    parser.add_argument("--slowdown", type=int, default=1, help="slow the browser's CPU this many times")
    options = parser.parse_args()
    if unknown := sorted(set(options.topics) - set(topics)):
        parser.error(f"no topic {', '.join(unknown)}; choose from {', '.join(topics)}")

    print(describe_machine() + (f", CPU slowed {options.slowdown}×" if options.slowdown > 1 else ""))
    with tempfile.TemporaryDirectory(prefix="foghill-bench-") as folder:
        repeats = options.repeats or (7 if options.full else 3)
        bench = Bench(Path(folder), repeats=repeats, full=options.full, slowdown=options.slowdown)
        for topic in options.topics or topics:
            print(
                f"\n## {topic}\n\n| What | Median (range) | Baseline | Target | Met |\n|---|---|---|---|---|"
            )
            started = time.monotonic()
            try:
                importlib.import_module(f"bench.{topic}").run(bench)
            except Exception:
                traceback.print_exc()
                bench.missed.append(f"the rest of {topic}, which crashed")
            print(f"\n{topic} took {time.monotonic() - started:.0f} s.", flush=True)
    print(f"\nMissed: {'; '.join(bench.missed)}" if bench.missed else "\nEvery target was met.")
    return 1 if bench.missed else 0


if __name__ == "__main__":
    sys.exit(main())
