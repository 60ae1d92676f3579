"""The last lesson's transformer: from pressing Train to beating the counted pairs."""

from bench.harness import Bench
from bench.training import Goal, time_training


def run(bench: Bench) -> None:
    changed = Goal("the first new loss and names", 'read("held_out") < untrained.held_out', 1)
    ahead = Goal("0.35 below counting pairs", 'read("pairs") - read("held_out") >= 0.35', 15)
    time_training(bench, "attention.html", "inventor", changed, ahead)
