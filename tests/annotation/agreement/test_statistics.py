import krippendorff
import numpy as np
import pytest
from scipy.stats import t
from sklearn.metrics import cohen_kappa_score, confusion_matrix
from statsmodels.stats import inter_rater
from statsmodels.stats.proportion import proportion_confint

from annotation.agreement import statistics

SEEDS = range(12)


def random_ratings(seed, judges=None, gaps=0.3):
    """Entries by judges, with NaN for a gap."""
    random = np.random.default_rng(seed)
    shape = random.integers(40, 200), judges or random.integers(2, 6)
    truth = random.choice(3, (shape[0], 1), p=[0.6, 0.3, 0.1])
    ratings = np.where(random.random(shape) < 0.6, truth, random.choice(3, shape)).astype(float)
    ratings[random.random(shape) < gaps] = np.nan
    return ratings


def counts(ratings):
    return np.stack([(ratings == category).sum(axis=1) for category in range(3)], axis=1)


def parse(rows):
    return np.array([[np.nan if mark == "-" else int(mark) for mark in row] for row in rows.split()])


@pytest.mark.parametrize("seed", SEEDS)
def test_cohen_kappa_and_its_interval_match_the_libraries(seed):
    ratings = random_ratings(seed, judges=2)
    first, second = ratings[~np.isnan(ratings).any(axis=1)].T
    table, n = confusion_matrix(first, second, labels=[0, 1, 2]), len(first)
    kappa = statistics.cohen_kappa(table)
    assert (kappa.n, kappa.value) == (n, pytest.approx(cohen_kappa_score(first, second)))
    # statsmodels divides the variance by n, and Gwet by n - 1.
    error = inter_rater.cohens_kappa(table).std_kappa * np.sqrt(n / (n - 1))
    assert kappa.value - kappa.low == pytest.approx(t.ppf(0.975, n - 1) * error, abs=1e-5)
    raw = statistics.raw_agreement(counts(ratings))
    assert raw.value == pytest.approx(np.mean(first == second))
    assert (raw.low, raw.high) == pytest.approx(proportion_confint(np.trace(table), n, method="wilson"))
    assert vars(statistics.pair_agreement(table)) == pytest.approx(vars(raw))
    assert vars(statistics.pair_ac1(table)) == pytest.approx(vars(statistics.gwet_ac1(counts(ratings))))


@pytest.mark.parametrize("seed", SEEDS)
def test_alpha_matches_krippendorff(seed):
    ratings = random_ratings(seed)
    expected = krippendorff.alpha(ratings.T, level_of_measurement="nominal")
    assert statistics.krippendorff_alpha(counts(ratings)).value == pytest.approx(expected)


@pytest.mark.parametrize("seed", SEEDS)
def test_fleiss_kappa_matches_statsmodels_where_three_of_five_judge_each_entry(seed):
    table = counts(random_ratings(seed, judges=5))
    table = table[table.sum(axis=1) == 3]
    assert statistics.fleiss_kappa(table).value == pytest.approx(inter_rater.fleiss_kappa(table))


# irrCAC 0.4.4 gave these values and intervals. It pins numpy 1, so it cannot be installed beside Fieldlex.
@pytest.mark.parametrize(
    ("statistic", "expected", "tolerance"),
    [
        (statistics.gwet_ac1, (0.664628821, 0.3886067396, 0.9406509023), 1e-5),
        (statistics.fleiss_kappa, (0.5805869503, 0.3152993422, 0.8458745584), 1e-5),
        (statistics.krippendorff_alpha, (0.5759398496, 0.3148644653, 0.837015234), 1e-3),
    ],
)
def test_uneven_gaps_match_irrcac(statistic, expected, tolerance):
    ratings = parse("000- 00-0 0100 11-1 2-21 00-- -011 1111 0-0- 2220 -00- 0002 1-1- 0000 --12 00-0")
    estimate = statistic(counts(ratings))
    assert (estimate.value, estimate.low, estimate.high) == pytest.approx(expected, abs=tolerance)


def test_student_t():
    for freedom in [*range(1, 40), 1000]:
        assert statistics.student_t(freedom) == pytest.approx(t.ppf(0.975, freedom), abs=5e-4)


def test_a_good_list_has_high_agreement_and_no_kappa():
    table = np.array([[90, 5, 0], [5, 0, 0], [0, 0, 0]])
    assert statistics.pair_agreement(table).value == pytest.approx(0.9)
    assert statistics.cohen_kappa(table).value == pytest.approx(-0.0526, abs=1e-4)
    assert statistics.pair_ac1(table).value == pytest.approx(0.895, abs=1e-3)


@pytest.mark.parametrize("statistic", [statistics.fleiss_kappa, statistics.krippendorff_alpha])
def test_what_is_undefined_says_why(statistic):
    assert statistic(counts(parse("0- -1"))) == statistics.Estimate(0, why=statistics.NO_OVERLAP)
    assert statistic(counts(parse("00 00"))) == statistics.Estimate(2, why=statistics.ONE_CATEGORY)
    assert statistic(counts(parse("00 11"))) == statistics.Estimate(2, 1, why=statistics.NO_SPREAD)
