"""The network that reads digits: from pressing Train to a held-out accuracy of 95%."""

from bench.harness import Bench
from bench.training import Goal, time_training


def run(bench: Bench) -> None:
    accurate = Goal("95% on held-out digits", 'read("accuracy") >= 95', 5)
    time_training(bench, "training-at-scale.html", "digits", accurate)
