"""Lessons 11 and 12: what the prose says, the figures and the code bear out."""

import codecs
import pickle
import re
from importlib import import_module
from types import SimpleNamespace

import numpy as np
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from pycore import adam, descend, noise, softmax, standardise
from pycore.drawing.layouts import NARROW
from pycore.drawing.session import Session
from pycore.language import Window, count, counting_loss, invent
from tests.support.learner_figures import exercise_figure
from tests.support.shipped import COURSE, inside_the_course, run_cell  # noqa: F401

MODULES = "britain", "embedding", "inventing", "inventor", "lookup", "name_lists", "pair_tables", "spinner"


@pytest.fixture(scope="module")
def course():
    return SimpleNamespace(**{name: import_module(f"figures.{name}") for name in MODULES})


def trained(figure, **controls):
    session = Session(figure, NARROW, figure.start(controls))
    while session.advance(figure.buttons[0]):
        pass
    return session


def number(scene, name):
    return float(scene.readouts[name].text.replace("−", "-"))


def sampled(run, how_many):
    words = invent(lambda x: run.task.model.next_scores(run.step.w, x), how_many, temperature=0.7)
    return run.task.names.showable(words, how_many)


def test_u_follows_q_and_a_name_ends_after_y(course):
    letters, pairs = course.britain.LETTERS, course.britain.PAIRS
    assert [letters[pairs[letters.index(letter)].argmax()] for letter in "qy"] == ["u", "•"]
    assert [letters.index(vowel) for vowel in "aeiou"] == [1, 5, 9, 15, 21]
    vowels = np.ix_(*[[1, 5, 9, 15, 21]] * 2)
    assert pairs[vowels].sum() < pairs[vowels[0].ravel()].sum() / 4


def test_cold_names_repeat_and_hot_ones_lack_vowels(course):
    def names(temperature):
        words = invent(course.britain.pair_scores, 9, temperature=temperature)
        return course.britain.BRITAIN.showable(words, 8)

    def vowels(names):
        return np.mean([letter in "aeiou" for letter in "".join(names)])

    assert len(set(names(0.1))) < 8 == len(set(names(4)))
    assert vowels(names(4)) < vowels(names(1))


def test_the_spinner_does_not_spell_out_a_blocked_word(course):
    word = (0, *course.britain.ALPHABET.encode(codecs.decode("penc", "rot13")))
    scene = course.spinner.spinner(word=word)
    assert "road sign" in scene.status and ">…<" in scene.to_svg()
    assert course.spinner.take(word, 0.5) == {"word": (0,)}


def test_dots_fill_the_window_at_the_start_of_a_name(course):
    x, _ = course.britain.ALPHABET.windows(["york"], 3)
    assert ["".join(course.britain.LETTERS[letter] for letter in row) for row in x[:2]] == ["•••", "••y"]


def test_descent_finds_the_counted_table(course):
    session = trained(course.pair_tables.learned_table)
    assert np.abs(softmax(session.state["descent"].scores) - course.pair_tables.SHARES).max() < 0.02
    assert number(session.scene(), "loss") == number(session.scene(), "counting")


def test_a_longer_context_helps_a_table_once_and_wider_embeddings_beat_every_table(course):
    alphabet, training, held_out, _ = course.britain.BRITAIN
    tables = [count(*alphabet.windows(training, size), 27) for size in (1, 2, 3, 4)]
    one, two, three, four = (
        counting_loss(each, *alphabet.windows(held_out, each.ndim - 1)) for each in tables
    )
    assert one > two < three < four
    (after_t, after_gt), o = (tables[0][20], tables[1][7, 20]), 15
    assert after_gt[o] / after_gt.sum() > 2 * after_t[o] / after_t.sum()

    printed = run_cell("11-the-next-letter.md", "wider-embeddings", "width=2", "width=8")
    loss = float(re.search(r"loss (\S+)", printed)[1])
    assert 2.0 < loss < 2.07 < two
    before, after = (Window(27, size, width=8).parameters for size in (3, 4))
    assert after - before == 8 * 64 and round(before / (8 * 64)) == 7


def test_the_vowels_gather_and_y_is_the_nearest_of_the_rest(course):
    def nearest(w):
        points = standardise(w["letters"])
        distances = np.hypot(*(points - points[course.embedding.IS_VOWEL].mean(axis=0)).T)
        return {course.britain.LETTERS[letter] for letter in np.argsort(distances)[:6]}

    assert len(nearest(course.embedding.untrained().step.w) & set("aeiou")) <= 3
    session = trained(course.embedding.embedding)
    assert nearest(session.state["progress"].step.w) == set("aeiouy") and not session.picture().off_plot

    alphabet, training, held_out, _ = course.britain.BRITAIN
    table = counting_loss(count(*alphabet.windows(training, 2), 27), *alphabet.windows(held_out, 2))
    assert number(session.scene(), "held_out") > table + 0.05, "a width of 2 loses to a context of two"


def test_the_query_chooses_by_its_direction_and_its_length(course):
    def blend(across, up):
        return number(course.lookup.lookup(across=across, up=up), "blend")

    assert blend(0, 0) == 30 < blend(-0.5, -0.5) < 55 < blend(-2, -2)


def test_order_matters_only_with_positions(course):
    def blends(positions):
        scenes = (course.lookup.order(word=word, positions=positions) for word in ("stale", "slate", "altse"))
        return {(number(scene, "first"), number(scene, "second")) for scene in scenes}

    assert (len(blends(False)), len(blends(True))) == (1, 3)


def test_the_root_of_the_width_keeps_the_scores_at_one_size():
    for width in (4, 64):
        queries, keys = noise(2 * 100 * width).reshape(2, 100, width)
        assert (queries @ keys.T).std() == pytest.approx(np.sqrt(width), rel=0.15)


def test_the_inventor_beats_the_pairs_early_and_ends_near_two_with_mostly_new_names(course):
    session = trained(course.inventor.inventor)
    run, scene = session.state["run"], session.scene()
    assert dict(run.losses)[100] < run.task.pairs
    assert number(scene, "pairs") - number(scene, "held_out") >= 0.35
    assert number(scene, "held_out") == pytest.approx(2.0, abs=0.03)
    names = sampled(run, 300)
    assert 3 <= sum(name in run.task.names.training for name in names) < len(names) / 5
    assert all(sum(name.endswith(ending) for name in names) >= 10 for ending in ("ton", "ley"))
    assert len(pickle.dumps(run)) * 4 / 3 < 300_000, "too large to be kept for Back"


def test_another_country_has_another_accent(course):
    run = course.inventor.begin("Japan")
    while run.step.number < 100:
        run = course.inventing.train(run)["run"]
    assert np.mean([name[-1] in "aeiouōū" for name in sampled(run, 40)]) > 0.8


def test_fifty_names_are_learned_by_heart_and_marked_as_copies(course):
    session = trained(
        course.inventor.inventor, source="Yours", pasted="\n".join(course.britain.HELD_OUT[:50])
    )
    run, scene = session.state["run"], session.scene()
    assert run.losses[-1][1] > 2 * run.task.pairs and "overfitting" in scene.status
    copies = [run.task.names.alphabet.decode(word) in run.task.names.training for word in run.invented]
    assert scene.to_svg().count(">copy<") == sum(copies) >= 6


def many(letters, how_many=40):
    return [f"{a}{b}{c}" for a in letters for b in letters for c in letters][:how_many]


@pytest.mark.parametrize(
    ("pasted", "status"),
    [
        ("", "Paste 30 names or more"),
        ("a\nb\nB\n", "too short. It needs 30 different names of up to 15 letters, and has 2."),
        ("\n".join(map(str, range(10_001))), "too long. It has 10,001 names"),
        ("\n".join(map(chr, range(0x4E00, 0x4E00 + 2001))), "over 2,000 different letters"),
        ("\ufeff" + "\r\n".join([*many("αβγδ"), "x" * 16]), "36 names to learn (1 left out as too long)"),
        (", ".join(many("אבגד")), "36 names"),
        ("、".join(many("東京山川")), "36 names"),
        ("\n".join(many(["कि", "ला", "पु", "र"])), "36 names"),
    ],
    ids=range(8),
)
def test_a_pasted_list_is_used_or_refused_in_plain_words(course, pasted, status):
    assert status in course.inventor.inventor(source="Yours", pasted=pasted).status


@settings(max_examples=10)
@given(
    st.lists(
        st.text(st.characters(exclude_categories=["Cs"]), min_size=1, max_size=5),
        min_size=45,
        max_size=50,
        unique=True,
    )
)
@example([*many("ᄀ가ᅡ\u0301", 64)])
def test_any_text_trains_and_draws(course, names):
    figure = course.inventor.inventor
    session = Session(figure, NARROW, figure.start({"source": "Yours", "pasted": "\n".join(names)}))
    height = session.picture().height
    session.advance(figure.buttons[0])
    assert session.picture().height == height


def test_no_list_has_a_blocked_word_and_no_invented_one_is_shown(course):
    blocked = codecs.decode((COURSE / "data/blocked-words.txt").read_text("utf-8"), "rot13").split()
    for path in course.inventor.COUNTRIES.values():
        text = (COURSE / path).read_text("utf-8")
        assert not [word for word in blocked if word in text]
    names = course.britain.BRITAIN
    words = [f"a{word}ton" for word in blocked if word.isascii()]
    assert names.showable(map(names.alphabet.encode, [*words, "", "york"]), 5) == ["york"]


def test_the_readers_sampler_chooses_the_letters():
    figure = exercise_figure("11-the-next-letter.md", "write-sampler")
    assert "whatever the spin" in figure.status
    assert "different letters" in figure.run(figure.solution).status and not figure.shows_reference
    assert all(figure.run(mistake).shows_reference for mistake in figure.mistakes)
    assert "gave 0.25. A class is" in figure.run("def sample(*given): return 0.25").status


def test_the_readers_attention_is_what_trains():
    figure = exercise_figure("12-attention.md", "write-attention")
    no_mask, zero_mask, late_mask, no_root, *_ = figure.mistakes
    assert "only to itself" in figure.status
    assert "later ones" in figure.run(zero_mask).status
    assert "do not add up" in figure.run(late_mask).status
    untrained = figure.run(no_root).press("Train").readouts["held_out"]
    while figure.readouts["held_out"] == untrained and figure.answer["moving"]:
        figure.send(["tick", 0.25])
    assert float(figure.readouts["held_out"]) < 3
    figure.run(no_mask).play("Train")
    assert float(figure.readouts["held_out"]) < 0.3 and "do not trust" in figure.status
    assert "came out empty" in "".join(figure.parts)


def test_training_in_small_jobs_gives_what_one_descent_and_one_test_give(course):
    run = start = course.inventor.begin("Japan")
    while len(run.losses) < 2:
        run = course.inventing.train(run)["run"]
    names, model, training, *_ = run.task
    rate = course.inventing.RATE
    w = descend(start.step.w, *training, rate, 10, model=model, optimiser=adam, batch_size=16)[-1].w
    assert all(np.array_equal(w[name], run.step.w[name]) for name in w)
    assert run.losses[-1] == (
        10,
        pytest.approx(model.loss(w, *names.alphabet.rows(names.held_out)), rel=1e-12),
    )
