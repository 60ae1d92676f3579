"""What the playground makes of a table, and what it says of a run."""

import functools

import numpy as np
import pytest
from sklearn import datasets
from sklearn.linear_model import LinearRegression, LogisticRegression
from sklearn.neural_network import MLPClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from page_python.playground.transfer import to_text
from tests.support.courses import ROOT
from tests.support.playground import STARTER, Playground, run_notebook, shop_table

SHOP = shop_table(200)


@functools.cache
def shipped(name):
    return (ROOT / f"content/data/{name}.csv").read_text("utf-8")


def table(**columns):
    return "\n".join(",".join(map(str, row)) for row in [columns, *zip(*columns.values(), strict=True)])


def raw_rows(task):
    return np.column_stack(list(task.columns.values()))


@pytest.mark.parametrize(
    ("model", "theirs"),
    [("logistic", LogisticRegression()), ("network", MLPClassifier((32, 32), max_iter=1000, random_state=0))],
)
def test_the_penguins_score_within_two_points_of_scikit_learn(model, theirs):
    playground = Playground(shipped("penguins"), target="species", model=model).train()
    task, x = playground.run.task, raw_rows(playground.run.task)
    fitted = make_pipeline(StandardScaler(), theirs).fit(x[task.training], task.y[task.training])
    expected = 100 * fitted.score(x[task.held_out], task.y[task.held_out])
    assert playground.number("accuracy") == pytest.approx(expected, abs=2)


def test_a_line_has_the_losses_of_least_squares_in_the_tables_own_units():
    playground = Playground(table(x=np.arange(60) % 17, y=np.arange(60) % 17 * 300 + np.arange(60) % 7 * 100))
    task, x = playground.train().run.task, raw_rows(playground.run.task)
    y, train, held_out = task.answers, task.training, task.held_out
    predictions = LinearRegression().fit(x[train], y[train]).predict(x[held_out])
    assert playground.form["model"] == "line"
    assert playground.number("held_out") == pytest.approx(np.mean((predictions - y[held_out]) ** 2), rel=0.01)
    assert playground.number("guessing") == pytest.approx(
        np.mean((y[train].mean() - y[held_out]) ** 2), rel=1e-3
    )
    assert "Held-out rows are few" in playground.verdict


@pytest.mark.parametrize("name", ["wine", "breast_cancer", "diabetes"])
def test_the_defaults_do_about_as_well_as_scikit_learns_on_public_tables(name):
    playground = Playground(getattr(datasets, f"load_{name}")(as_frame=True).frame.to_csv()).train()
    task, x = playground.run.task, raw_rows(playground.run.task)
    theirs = make_pipeline(StandardScaler(), LogisticRegression() if task.classes else LinearRegression())
    theirs.fit(x[task.training], task.y[task.training])
    assert playground.verdict.startswith("The model is of use.")
    if task.classes:
        assert playground.number("accuracy") > 100 * theirs.score(x[task.held_out], task.y[task.held_out]) - 3
    else:
        assert (
            playground.run.history.gain(playground.run.shown)
            > theirs.score(x[task.held_out], task.y[task.held_out]) - 0.1
        )


def test_nothing_in_the_held_out_rows_changes_what_is_trained_or_kept():
    before = Playground(SHOP, steps=100).train()
    job, kept, lines = before.job, before.run.shown, SHOP.split("\n")
    for row in before.run.task.held_out:
        lines[row + 1] = f"{row + 1},name {row},{'' if row % 2 else 9e5},elsewhere,{-row}"
    after = Playground("\n".join(lines), steps=100).train()
    assert after.job == job
    assert (after.run.shown.w == kept.w).all()
    assert after.run.shown.held_out > 10 * kept.held_out


def test_each_rule_about_a_column_is_shown_and_can_be_undone():
    count = 240
    text = table(
        PassengerNumber=range(1, count + 1),
        name=[f"person {n}" for n in range(count)],
        ship=["Fram"] * count,
        town=[f"town {n % 60}" for n in range(count)],
        age=[("" if n < 3 else "unknown" if n == 3 else n % 70) for n in range(count)],
        saved=[("NA" if n == 9 else n % 2) for n in range(count)],
        remarks=[("late" if n == 5 else "early" if n == 6 else "") for n in range(count)],
    )
    playground = Playground(text)
    form, notes = playground.form, {name: each["note"] for name, each in playground.columns.items()}
    assert (form["target"], form["target_kind"]) == ("saved", "category")
    assert form["target_note"] == "Rows left out because they have no answer: 1."
    assert [name for name, each in playground.columns.items() if not each["is_used"]] == [
        "PassengerNumber",
        "name",
        "ship",
    ]
    assert "goes up by 1" in notes["PassengerNumber"] and "never changes" in notes["ship"]
    assert "Categories: 30" in notes["town"] and "rarer value" in notes["town"]
    assert "Missing: 4" in notes["age"] and "1, such as “unknown” on line 5" in notes["age"]

    undone = Playground(
        text, {"use name": True, "use town": False, "kind age": "category", "target_kind saved": "number"}
    )
    assert list(undone.run.task.inputs) == ["name", "age", "remarks"]
    assert "Categories" in undone.columns["age"]["note"] and not undone.run.task.classes


def test_spellings_of_one_word_are_one_category_until_the_reader_parts_them():
    text = SHOP.replace("north", "North", 1).replace("north", "north.", 1).replace("south", "ｓｏｕｔｈ", 1)
    merged = Playground(text)
    assert "Categories: 2" in merged.columns["region"]["note"]
    assert "“ｓｏｕｔｈ” counts as “south”" in merged.columns["region"]["note"]
    assert Playground(text, target="region").run.task.classes == ["north", "south"]
    assert len(Playground(text, {"target_kind region": "exact"}, target="region").run.task.classes) == 5


def test_a_lone_counting_column_is_an_input_and_twin_names_are_told_apart():
    assert Playground(table(day=range(20), height=np.arange(20) ** 1.5)).columns["day"]["is_used"]
    twins = "a,a,a\n" + "\n".join(f"{n % 3},{n % 5},{n * n}" for n in range(20))
    assert Playground(twins).form["names"] == ["a", "a (2)", "a (3)"]


@pytest.mark.parametrize(
    ("text", "choices", "expected"),
    [
        ("", {}, "empty"),
        ("size,price\n", {}, "no rows under it"),
        (table(x=range(20)), {}, "only one column"),
        (table(x=[1, 5, 2], y=[3, 1, 9]), {}, "at least 10"),
        (table(x=np.arange(20) ** 2, y=[7] * 20), {"target": "y"}, "y is the same in every row"),
        (table(x=np.arange(20) ** 2, y=np.arange(20) * 1e200), {}, "too large to work with"),
        (SHOP, {"target": "customer"}, "200 different values"),
        (SHOP, {"use size": False, "use region": False}, "Tick at least one"),
        *((SHOP, {"layers": each}, "such as 32, 32") for each in ("", "two", "0", "-4", "3.5", "9999", "²")),
        (SHOP, {"layers": "256 256"}, "can train 50"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_what_cannot_be_trained_is_explained(text, choices, expected):
    assert expected in Playground(text, choices).problem


def test_noise_is_no_better_than_guessing_and_overfits_without_validation():
    noise = table(**{name: np.random.default_rng(ord(name)).normal(size=200).round(3) for name in "abcdefgy"})
    guarded = Playground(noise, steps=500).train().verdict
    assert "no better than guessing" in guarded and "Later steps overfit" in guarded
    assert "It overfits" in Playground(noise, steps=500, keep_best=False).train().verdict


@pytest.mark.parametrize(
    ("old", "new", "expected", "line"),
    [
        ("def step", "def stride", "step", None),
        ("np.mean((scores - y) ** 2)", "(scores - y) ** 2", "must return one number", None),
        ("np.mean(", "np.median(", "median", 8),
        ("return adam(w, gradient, rate, memory)", "return w", "return w, memory", None),
        ("def loss(scores, y, w):", "def loss(scores, y, w)", "SyntaxError", 5),
        ("import numpy", "raise SystemExit; import numpy", "SystemExit", 1),
    ],
)
def test_a_fault_in_the_readers_code_is_named(old, new, expected, line):
    playground = Playground(SHOP).train(STARTER.replace(old, new))
    problem = playground.code_problem
    assert expected in str(problem["message"]["slots"])
    assert (problem.get("place") or {}).get("line") == line
    assert "held_out" not in playground.view["readouts"] and not playground.view["tables"]


@pytest.mark.parametrize("keep_best", [True, False])
def test_a_run_that_blows_up_says_so(keep_best):
    plain = STARTER.replace("return adam(w, gradient, rate, memory)", "return w - rate * gradient, memory")
    for model in ("line", "network"):
        assert (
            "It blew up" in Playground(SHOP, rate="3", model=model, keep_best=keep_best).train(plain).verdict
        )


@pytest.mark.parametrize("w", ["<svg onload=alert(1)>", to_text([1.0]), to_text([np.nan] * 5)])
def test_weights_that_are_not_weights_end_the_run(w):
    playground = Playground(SHOP, model="line")
    playground.call("begin", code=STARTER)
    assert playground.call("show", number=0, w=w)["ending"] == "blew_up"


def test_the_worst_row_is_the_one_with_a_slip_and_a_typed_row_is_predicted():
    lines, row = SHOP.split("\n"), Playground(SHOP).run.task.held_out[3]
    lines[row + 1] = f"{row + 1},name {row},50,south,1000"
    playground = Playground("\n".join(lines), steps=500).train()
    assert playground.view["tables"]["worst"][1][:2] == [str(row + 2), "1000"]

    def typed(size):
        return playground.call("predict", row={"size": size, "region": "north"})

    assert float(typed("40,0")["prediction"]) == pytest.approx(230, abs=8)
    assert typed("")["prediction"] and "do not trust" in typed("4000")["note"]
    assert "prediction" not in typed("big") and "prediction" not in typed("40 kg")


@pytest.mark.parametrize("target", ["price", "region", "size"])
@pytest.mark.parametrize("unused", [(), ("price",), ("region",), ("size",)])
def test_one_or_two_inputs_of_any_kind_are_drawn(target, unused):
    playground = Playground(SHOP, {f"use {name}": False for name in unused}, target=target, steps=20).train()
    assert "what the model predicts" in playground.view["pictures"][1]["description"]


def test_a_stopped_runs_notebook_repeats_it_and_keeps_the_tables_words_as_text(tmp_path):
    text = SHOP.replace("size", "s'); raise SystemExit(1) #{x}").replace("north", "'''\\N")
    code = STARTER.replace("(scores - y) ** 2", "abs(scores - y)")
    playground = Playground(text, seed="3", layers="8", activation="tanh").train(code, stop_at=200)
    printed, kept = run_notebook(playground.notebook(), tmp_path), playground.run.shown
    assert (printed["step"], printed["held_out"]) == (kept.number, pytest.approx(kept.held_out, rel=1e-9))


def test_the_pages_suggestions_turn_out_as_it_says():
    assert (
        "no better than guessing" in Playground(shipped("rings"), model="logistic", steps=500).train().verdict
    )
    assert Playground(shipped("spiral"), layers="2").train().number("accuracy") < 75
    assert Playground(shipped("spiral")).train().number("accuracy") > 97
    heavy = Playground(
        shipped("penguins"), target="body_mass_g", keep_best=False, layers="64, 64", steps=5000
    )
    assert "It overfits" in heavy.train().verdict
    wave = Playground(shipped("wave")).train().call("predict", row={"time": "20"})
    assert (
        abs(float(wave["prediction"].replace("−", "-")) - (np.sin(20) + 4)) > 2
        and "do not trust" in wave["note"]
    )
