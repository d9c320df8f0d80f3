"""The probability and statistics solutions, beside NumPy, SciPy and scikit-learn."""

import numpy as np
import pytest
import scipy.linalg
import scipy.special
from scipy import stats
from scipy.spatial.distance import jensenshannon
from sklearn.naive_bayes import MultinomialNB

from tests.support.catalogue import assert_agrees, assert_close, solution


@pytest.mark.authority("quantiles")
def test_quantiles():
    assert_agrees("quantiles", lambda values, levels: np.quantile(values, levels))


@pytest.mark.authority("running-variance")
def test_running_variance():
    values = np.random.default_rng(0).normal(1e6, 3, 40).tolist()
    running = solution("running-variance")()
    running.add(values[0])
    for count in range(2, len(values) + 1):
        running.add(values[count - 1])
        assert_close((running.mean(), running.variance()), (np.mean(values[:count]), np.var(values[:count], ddof=1)))


@pytest.mark.authority("covariance-matrix")
def test_covariance_matrix():
    assert_agrees("covariance-matrix", lambda X, ddof=1: np.atleast_2d(np.cov(X, rowvar=False, ddof=ddof)))


@pytest.mark.authority("spearman-correlation")
def test_spearman():
    assert_agrees("spearman-correlation", lambda x, y: stats.spearmanr(x, y).statistic)


@pytest.mark.authority("bayes-update")
def test_bayes_update():
    def by_naive_bayes(prior, likelihood, observations):
        # Trained on one row for each hypothesis, with no smoothing, the model holds exactly these likelihoods.
        model = MultinomialNB(alpha=0, class_prior=prior).fit(likelihood, range(len(prior)))
        return model.predict_proba([np.bincount(observations, minlength=len(likelihood[0]))])[0]

    assert_agrees("bayes-update", by_naive_bayes)


@pytest.mark.authority("shannon-entropy")
def test_entropy():
    assert_agrees("shannon-entropy", lambda counts, base=2: stats.entropy(counts, base=base))


@pytest.mark.authority("kl-divergence")
def test_divergences():
    assert_agrees("kl-divergence", lambda p, q: (scipy.special.rel_entr(p, q).sum(), jensenshannon(p, q) ** 2))


@pytest.mark.authority("log-sum-exp")
def test_log_sum_exp():
    assert_agrees("log-sum-exp", lambda x: scipy.special.logsumexp(x))


@pytest.mark.authority("gaussian-log-density")
def test_gaussian_log_density():
    def by_scipy(points, mean, covariance):
        return np.atleast_1d(stats.multivariate_normal(mean, covariance).logpdf(points))

    assert_agrees("gaussian-log-density", by_scipy)


@pytest.mark.authority("bootstrap-standard-error")
@pytest.mark.parametrize("size", [4, 7, 12])
def test_bootstrap(size):
    data = np.random.default_rng(size).normal(size=size)
    drawn = []

    def median_at(indices, axis):
        drawn[:] = indices.astype(int).tolist()
        return np.median(data[drawn], axis=axis)

    result = stats.bootstrap([np.arange(size)], median_at, n_resamples=50, method="percentile", rng=size)
    bias = result.bootstrap_distribution.mean() - np.median(data)
    assert_close(
        solution("bootstrap-standard-error")(data.tolist(), drawn),
        {"median": np.median(data), "bias": bias, "error": result.standard_error},
    )


@pytest.mark.authority("welch-t-statistic")
def test_welch_t():
    def by_scipy(a, b):
        result = stats.ttest_ind(a, b, equal_var=False)
        return result.statistic, result.df

    assert_agrees("welch-t-statistic", by_scipy)


def test_welch_t_refuses_constant_groups_whose_means_are_rounded():
    with pytest.raises(ValueError, match="neither group varies"):
        solution("welch-t-statistic")([0.1] * 3, [0.7] * 3)


@pytest.mark.authority("chi-squared-independence")
def test_chi_squared():
    def by_scipy(table):
        table = np.array(table)
        result = stats.chi2_contingency(table[np.ix_(table.any(axis=1), table.any(axis=0))], correction=False)
        return result.statistic, result.dof

    assert_agrees("chi-squared-independence", by_scipy)


@pytest.mark.authority("stationary-distribution")
def test_stationary_distribution():
    def by_null_space(P):
        (vector,) = scipy.linalg.null_space(np.transpose(P) - np.eye(len(P)), rcond=1e-10).T
        return vector / vector.sum()

    assert_agrees("stationary-distribution", by_null_space)


def test_metropolis_samples_its_target():
    rng = np.random.default_rng(0)
    moves, uniforms = rng.normal(0, 2.4, 20_000).tolist(), rng.random(20_000).tolist()
    samples, _ = solution("metropolis-sampler")([0, -2, 0.5], 2.0, moves, uniforms)
    assert stats.kstest(samples, stats.norm(2, 1).cdf).statistic < 0.02
