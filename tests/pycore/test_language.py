"""pycore.language, against sums done another way."""

import math
from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from pycore import noise, softmax
from pycore.language import (
    Alphabet,
    Transformer,
    Window,
    attention,
    count,
    counting_loss,
    invent,
    letters_of,
    sample,
    table_loss,
)

WORDS = ["bath", "bala", "ely"]
ALPHABET = Alphabet(WORDS)


@pytest.mark.parametrize(
    ("word", "letters"),
    [
        ("ko\u0308ln", ["k", "ö", "l", "n"]),
        ("दिल्ली", ["दि", "ल्", "ली"]),
        ("東京", ["東", "京"]),
        ("\u0301a", ["\u0301", "a"]),
    ],
)
def test_a_mark_stays_with_its_letter(word, letters):
    assert letters_of(word) == letters


def test_a_word_gives_an_example_for_each_letter_and_for_its_end():
    x, y = ALPHABET.windows(["ely", "bath"], 2)
    assert list(map(ALPHABET.decode, x)) == ["••", "•e", "el", "ly", "••", "•b", "ba", "at", "th"]
    assert ALPHABET.decode(y) == "ely•bath•"


def test_counting_agrees_with_a_tally():
    pairs = [pair for word in WORDS for pair in zip(f"•{word}", f"{word}•", strict=True)]
    tally, totals = Counter(pairs), Counter(first for first, _ in pairs)
    x, y = ALPHABET.windows(WORDS, 1)
    counts = count(x, y, len(ALPHABET))
    surprises = [-math.log((tally[a, b] + 1) / (totals[a] + len(ALPHABET))) for a, b in pairs]
    assert counting_loss(counts, x, y) == pytest.approx(np.mean(surprises))
    assert table_loss(np.log(counts + 1), counts) == pytest.approx(np.mean(surprises))


@given(st.lists(st.floats(-9, 9), min_size=1, max_size=6), st.floats(0.1, 4))
def test_each_class_gets_its_share_of_the_spins(scores, temperature):
    chosen = [sample(scores, temperature, spin) for spin in np.linspace(0, 1, 51)]
    shares = np.bincount(chosen, minlength=len(scores)) / 51
    assert shares == pytest.approx(softmax(np.array(scores) / temperature), abs=0.04)


def test_attention_agrees_with_plain_loops():
    queries, keys, values = noise(3 * 2 * 4 * 3).reshape(3, 2, 4, 3)
    blends = attention(queries, keys, values)
    for word, place in np.ndindex(2, 4):
        sizes = [math.exp(sum(queries[word, place] * key) / math.sqrt(3)) for key in keys[word, : place + 1]]
        expected = sum(size * value for size, value in zip(sizes, values[word], strict=False)) / sum(sizes)
        assert blends[word, place] == pytest.approx(expected)


def test_softmax_takes_a_mask_but_no_other_infinity():
    assert list(softmax([0, -np.inf, 0])) == [0.5, 0, 0.5]
    for scores in ([0, np.inf], [-np.inf, -np.inf], [0, np.nan]):
        with pytest.raises(ValueError, match=r"scores\[\d\] is"):
            softmax(scores)


def test_a_transformers_loss_is_that_of_reading_each_word_a_letter_at_a_time():
    """So neither later letters nor padding can reach it."""
    model = Transformer(len(ALPHABET))
    w = model.start()
    surprises = []
    for word in WORDS:
        letters = [0, *ALPHABET.encode(word), 0]
        for place in range(1, len(letters)):
            scores = model.next_scores(w, np.array([letters[:place]]))[0]
            surprises.append(-math.log(softmax(scores)[letters[place]]))
    assert model.loss(w, *ALPHABET.rows(WORDS)) == pytest.approx(np.mean(surprises))


@pytest.mark.parametrize(
    ("model", "examples"),
    [(Transformer(len(ALPHABET)), ALPHABET.rows(WORDS)), (Window(len(ALPHABET)), ALPHABET.windows(WORDS, 3))],
)
def test_every_table_has_the_slope_that_nudging_finds(model, examples):
    w = model.start()
    slopes = model.gradient(w, *examples)
    assert sum(table.size for table in w.values()) == model.parameters
    for name, table in w.items():
        nudge = noise(table.size, 1e-7).reshape(table.shape)
        up, down = (model.loss(w | {name: table + sign * nudge}, *examples) for sign in (1, -1))
        assert (slopes[name] * nudge).sum() == pytest.approx((up - down) / 2, rel=1e-4, abs=0)


def test_a_word_that_never_ends_is_cut_off():
    assert invent(lambda so_far: np.tile([-99, 0], (len(so_far), 1)), 2) == [[1] * 15] * 2


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: ALPHABET.encode("york"), "'york' has the letter 'o'"),
        (lambda: ALPHABET.rows("bath"), "a list of one or more words"),
        (lambda: count(*ALPHABET.windows(WORDS, 9), 27), "Use a shorter window"),
        (lambda: invent(np.array, 1, temperature=0), "more than 0"),
        (lambda: Transformer(9).loss(Transformer(9).start(), *ALPHABET.rows(["a" * 16])), "up to 15 letters"),
    ],
)
def test_bad_input_is_explained(call, message):
    with pytest.raises(ValueError, match=message):
        call()


def test_sampling_all_words_at_once_chooses_as_sampling_each_does():
    table = noise(25, 2).reshape(5, 5)
    words = [
        invent(lambda so_far: table[so_far[:, -1]], 30, temperature=1.5, sample=choose)
        for choose in (sample, lambda *arguments: sample(*arguments))
    ]
    assert words[0] == words[1] and len(set(map(tuple, words[0]))) > 5
