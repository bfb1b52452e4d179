from statistics import mean

import pytest

from benchmarks.orthographies import ORTHOGRAPHIES
from induction.control import Control
from induction.errors import InductionError
from induction.transliteration import learn, prepare_pairs
from tests.sample import SAMPLE
from tests.shared_data import shared

IBERIAN = ORTHOGRAPHIES["iberian"].pairs(300, 0)


@pytest.fixture(scope="module")
def model():
    return learn(prepare_pairs([*IBERIAN, (list("mexiko"), "México")]))


def accuracy(model, pairs):
    best = model.spell_all([source for source, _ in pairs])
    return mean(bool(guess) and guess.text == target for guess, (_, target) in zip(best, pairs, strict=True))


@pytest.mark.parametrize("name", ORTHOGRAPHIES)
def test_300_pairs_teach_a_regular_orthography(name):
    pairs = ORTHOGRAPHIES[name].pairs(800, 0)
    assert accuracy(learn(prepare_pairs(pairs[:300])), pairs[300:]) >= 0.97


@pytest.mark.parametrize("name", ["gallic", "oceanic"])
def test_sentences_teach_the_rules_of_word_edges(name):
    pairs = ORTHOGRAPHIES[name].pairs(900, 0)
    sentences = [
        ([p for source, _ in words for p in source], " ".join(text for _, text in words).capitalize() + ".")
        for words in (pairs[first : first + 5] for first in range(0, 400, 5))
    ]
    assert accuracy(learn(prepare_pairs(sentences)), pairs[400:]) >= 0.97


def test_the_sample_teaches_indonesian_spelling():
    lines = SAMPLE.read_text(encoding="utf-8").splitlines()
    rows = [line.split("\t") for line in lines[1:]]
    model = learn(prepare_pairs((row[1].split(), row[3]) for row in rows))
    unseen = {
        "t͡ʃ ə r m i n": "cermin",
        "ɲ a w a": "nyawa",
        "j a ŋ ɡ u ʔ": "yangguk",
        "d͡ʒ a ŋ k au̯": "jangkau",
    }
    assert accuracy(model, [(form.split(), text) for form, text in unseen.items()]) == 1


def test_a_few_thousand_names_teach_katakana():
    lines = shared("corpora/katakana.train.tsv").read_text(encoding="utf-8").splitlines()
    pairs = [(list(source), target) for source, target in (line.split("\t") for line in lines[1:6001])]
    assert accuracy(learn(prepare_pairs(pairs[:4000])), pairs[4000:]) > 0.32


def test_spellings_are_distinct_and_ranked(model):
    ranked = model.spell(list("kerika"), 5)
    texts, probabilities = zip(*ranked, strict=True)
    assert texts[0] == "querrica"
    assert 1 < len(set(texts)) == len(texts) <= 5
    assert list(probabilities) == sorted(probabilities, reverse=True)
    assert 0.8 < probabilities[0] < sum(probabilities) < 1.0001


def test_an_irregular_word_keeps_the_spelling_it_was_given(model):
    assert [model.spell(list(word))[0].text for word in ("mexiko", "texa")] == ["méxico", "teja"]


def test_the_table_shows_digraphs_and_shared_letters():
    table = learn(prepare_pairs(ORTHOGRAPHIES["nordic"].pairs(300, 0))).correspondences()
    shares = {(row.source, row.target): row.share for row in table}
    assert shares["ʃ", "sch"] == shares["ks", "x"] == 1
    assert 0.5 < shares["f", "f"] == pytest.approx(1 - shares["f", "v"])


@pytest.mark.parametrize(
    ("word", "message"),
    [(["θ", "a", "ð"], "write “θ” or “ð”"), ([], "nothing"), (["a"] * 1001, "longer than")],
)
def test_a_word_that_cannot_be_spelt_is_refused_alone(model, word, message):
    with pytest.raises(InductionError, match=message):
        model.spell(word)
    assert [best and best.text for best in model.spell_all([word, list("kasa")])] == [None, "casa"]


def test_a_word_of_unwritten_symbols_is_refused():
    model = learn(prepare_pairs([(["ʔ", *source], text) for source, text in IBERIAN]))
    with pytest.raises(InductionError, match="unwritten"):
        model.spell(["ʔ"])


@pytest.mark.parametrize(
    ("pairs", "message"),
    [
        ([], "no pairs"),
        ([(["a"], "a"), (["b"], "…")], "Pair 2 .*no spelling"),
        ([([], "a")], "Pair 1 .*no phonemes"),
        ([(["a"], "a"), (["b"], "a whole sentence")], "Pair 2 has sides too unequal"),
        ([(["a"] * 1001, "a" * 1001)], "longer than 1000"),
    ],
)
def test_unusable_pairs_are_refused(pairs, message):
    with pytest.raises(InductionError, match=message):
        learn(prepare_pairs(pairs))


def test_a_stray_unequal_pair_is_left_out_and_named():
    model = learn(prepare_pairs([*IBERIAN, (["a"], "see above")]))
    assert model.skipped == ["Pair 301 has sides too unequal in length: “a” and “see above”."]


def test_progress_only_rises_and_a_seed_repeats():
    done = []
    control = Control(seed=3, report=lambda _, fraction: done.append(fraction))
    first = learn(prepare_pairs(IBERIAN), control)
    assert done == sorted(done) and done[-1] == 1
    assert first.spell(list("rokes"), 3) == learn(prepare_pairs(IBERIAN), control).spell(list("rokes"), 3)
