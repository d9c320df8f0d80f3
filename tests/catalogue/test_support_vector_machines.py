"""The support vector machine solutions, beside scikit-learn's solvers, SciPy's optimisers and finite differences."""

import numpy as np
import pytest
from scipy.optimize import minimize, minimize_scalar
from sklearn.linear_model import SGDClassifier
from sklearn.metrics import hinge_loss
from sklearn.metrics.pairwise import pairwise_kernels
from sklearn.svm import SVC

from tests.support.catalogue import assert_agrees, assert_close, finite_differences, inputs, solution


def clouds(apart):
    """Two labelled clouds of points for each seed."""
    for seed in range(8):
        y = np.resize([1, -1], 14)
        yield np.random.default_rng(seed).normal(size=(14, 3)) + apart * y[:, None], y


def trained(K, y, C):
    """LIBSVM's multipliers and bias."""
    model = SVC(kernel="precomputed", C=C, tol=1e-9).fit(K, y)
    alpha = np.zeros(len(y))
    alpha[model.support_] = np.abs(model.dual_coef_[0])
    return alpha, model.intercept_[0]


def dual(K, y, alpha):
    return np.sum(alpha) - np.multiply(alpha, y) @ K @ np.multiply(alpha, y) / 2


def mean_hinge(y, scores):
    # scikit-learn needs both labels to be present, so each row comes with its mirror image, which has the same loss.
    return hinge_loss(np.r_[y, np.negative(y)], np.r_[scores, -scores])


@pytest.mark.authority("svm-geometric-margin")
def test_geometric_margin_of_a_hard_margin_fit_is_one_over_the_norm():
    for X, y in clouds(apart=2):
        model = SVC(kernel="linear", C=1e6, tol=1e-9).fit(X, y)
        margin = solution("svm-geometric-margin")(X, y, model.coef_[0], model.intercept_[0])
        assert_close(margin, 1 / np.linalg.norm(model.coef_), rtol=1e-4)


@pytest.mark.authority("svm-support-vectors")
def test_support_vectors_are_those_that_libsvm_keeps():
    for X, y in clouds(apart=0.5):
        model = SVC(kernel="linear", C=1, tol=1e-9).fit(X, y)
        edge, violators = solution("svm-support-vectors")(X, y, model.coef_[0], model.intercept_[0])
        at_bound = np.abs(model.dual_coef_[0]) == 1
        assert edge == sorted(model.support_[~at_bound])
        assert violators == sorted(model.support_[at_bound])


@pytest.mark.authority("svm-hinge-loss")
def test_hinge_loss():
    def authority(X, y, weights, bias, C=1.0):
        return np.dot(weights, weights) / 2 + C * mean_hinge(y, np.dot(X, weights) + bias)

    assert_agrees("svm-hinge-loss", authority)


@pytest.mark.authority("svm-hinge-subgradient")
def test_hinge_subgradient():
    loss = solution("svm-hinge-loss")

    def slopes(X, y, weights, bias, C=1.0):
        at = np.append(weights, bias)
        gradient = finite_differences(lambda point: loss(X, y, point[:-1], point[-1], C), at * (1 + 1e-4))
        return gradient[:-1] - 1e-4 * at[:-1], gradient[-1]

    # Stretching the point a little moves a margin of exactly 1 to the hinge's flat side, as the statement asks.
    assert_agrees("svm-hinge-subgradient", slopes, atol=1e-6)


@pytest.mark.authority("pegasos")
def test_pegasos_is_sgd_with_an_inverse_schedule():
    def authority(X, y, lam, picks):
        model = SGDClassifier(
            alpha=lam, learning_rate="invscaling", eta0=1 / lam, power_t=1, fit_intercept=False, shuffle=False
        )
        return model.partial_fit(np.array(X, dtype=float)[picks], np.array(y)[picks], classes=[-1, 1]).coef_[0]

    assert_agrees("pegasos", authority)


@pytest.mark.authority("multiclass-hinge-loss")
def test_multiclass_hinge_loss_and_gradient():
    solve = solution("multiclass-hinge-loss")
    for seed in range(8):
        rng = np.random.default_rng(seed)
        scores, labels = rng.normal(scale=2, size=(5, 4)), rng.integers(4, size=5)
        slopes = finite_differences(lambda at, labels=labels: solve(at, labels)[0], scores)
        assert_close(solve(scores, labels), (hinge_loss(labels, scores, labels=range(4)), slopes), atol=1e-7)


@pytest.mark.authority("kernel-matrix")
def test_kernel_matrix():
    def authority(A, B, kernel, gamma=1.0, degree=3):
        return pairwise_kernels(A, B, kernel, filter_params=True, gamma=gamma, degree=degree, coef0=1)

    assert_agrees("kernel-matrix", authority)


@pytest.mark.authority("svm-duality-gap")
def test_the_duality_gap_closes_only_at_libsvms_answer():
    solve = solution("svm-duality-gap")
    for X, y in clouds(apart=0.5):
        K = X @ X.T
        alpha, bias = trained(K, y, C=2)
        w = (alpha * y) @ X
        assert_close(solve(K, y, alpha, bias, 2), (w @ w / 2 + 2 * len(y) * hinge_loss(y, X @ w + bias), 0), atol=1e-4)
        assert solve(K, y, alpha / 2, bias, 2)[1] > 0.01


@pytest.mark.authority("svm-kkt-violations")
def test_the_kkt_conditions_hold_only_at_libsvms_answer():
    solve = solution("svm-kkt-violations")
    for X, y in clouds(apart=0.5):
        K = pairwise_kernels(X, metric="rbf")
        alpha, bias = trained(K, y, C=2)
        assert max(solve(K, y, alpha, bias, 2)) < 1e-5
        assert_close(max(solve(K, y, alpha, bias + 0.25, 2)), 0.25, atol=1e-5)


@pytest.mark.authority("smo-step")
def test_an_smo_step_is_the_best_move_of_its_pair():
    def authority(K, y, alpha, C, i, j):
        bounds = [(0, C) if k in (i, j) else (a, a) for k, a in enumerate(alpha)]
        balanced = {"type": "eq", "fun": lambda at: at @ y}
        return minimize(lambda at: -dual(K, y, at), alpha, bounds=bounds, constraints=balanced, tol=1e-12).x

    assert_agrees("smo-step", authority, atol=1e-5)


@pytest.mark.authority("train-kernel-svm")
@pytest.mark.parametrize("args", inputs("train-kernel-svm"))
def test_the_solver_reaches_libsvms_optimum(args):
    K, y = np.array(args["K"]), args["y"]
    alpha, bias = solution("train-kernel-svm")(**args)
    assert_close(dual(K, y, alpha), dual(K, y, trained(**args)[0]), rtol=1e-5)
    # The best bias may be a whole interval, so it is judged by its loss.
    scores = K @ np.multiply(alpha, y)
    lowest = minimize_scalar(lambda b: np.maximum(0, 1 - y * (scores + b)).mean(), bounds=(-20, 20))
    assert hinge_loss(y, scores + bias) <= lowest.fun + 1e-5
