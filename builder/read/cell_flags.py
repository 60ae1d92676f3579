"""The words that can follow `::: cell`. A notebook's tags have the same names."""

FAILS = "fails"
SKIP = "skip-execution"
REMOVE_CELL = "remove-cell"

FLAGS = frozenset(
    {FAILS, SKIP} | {f"{how}-{what}" for how in ("hide", "remove") for what in ("input", "output", "cell")}
)
