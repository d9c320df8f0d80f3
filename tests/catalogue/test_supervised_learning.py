"""The supervised learning solutions, beside scikit-learn and SciPy."""

import numpy as np
import pytest
import scipy.optimize
import scipy.stats
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.ensemble import AdaBoostClassifier, HistGradientBoostingClassifier
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.gaussian_process import GaussianProcessRegressor
from sklearn.gaussian_process.kernels import RBF
from sklearn.linear_model import Perceptron, Ridge, lasso_path
from sklearn.naive_bayes import MultinomialNB
from sklearn.neighbors import KNeighborsClassifier
from sklearn.neural_network import MLPClassifier, MLPRegressor
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor
from threadpoolctl import threadpool_limits

from tests.support.catalogue import assert_agrees, assert_close, inputs, solution

SEEDS = range(4)


def cloud(seed, rows, classes):
    """Continuous features, on which no library's way of breaking ties comes into play."""
    rng = np.random.default_rng(seed)
    y = rng.integers(classes, size=rows)
    return rng.normal(size=(rows, 3)) + y[:, None] / 2, y, rng.normal(size=(10, 3))


def descend(network, X, y, rate, batch_size, epochs, alpha=0.0, **first_fit):
    """Plain gradient descent from zero, by a network with no hidden layer. Gives a row of weights for each output."""
    model = network(
        hidden_layer_sizes=(),
        solver="sgd",
        momentum=0,
        shuffle=False,
        learning_rate_init=rate,
        batch_size=batch_size,
        alpha=alpha,
    ).partial_fit(X, y, **first_fit)
    (weights,), (biases,) = model.coefs_, model.intercepts_
    weights[:], biases[:] = 0, 0
    for _ in range(epochs):
        model.partial_fit(X, y)
    return weights.T, biases


@pytest.mark.authority("line-of-best-fit")
def test_line_of_best_fit():
    assert_agrees("line-of-best-fit", lambda x, y: tuple(scipy.stats.linregress(x, y))[:2])


@pytest.mark.authority("k-nearest-neighbours")
@pytest.mark.parametrize("k", [1, 2, 5, 6])
def test_k_nearest_neighbours(k):
    X, y, queries = cloud(k, 30, 3)
    actual = solution("k-nearest-neighbours")(X.tolist(), y.tolist(), queries.tolist(), k)
    assert actual == KNeighborsClassifier(k, algorithm="kd_tree").fit(X, y).predict(queries).tolist()


@pytest.mark.authority("perceptron")
def test_perceptron():
    for args in inputs("perceptron"):
        model = Perceptron(shuffle=False)
        for _ in range(args["epochs"]):
            model.partial_fit(args["X"], args["y"], classes=[-1, 1])
        assert_close(solution("perceptron")(**args)[:2], (model.coef_[0], model.intercept_[0]))


@pytest.mark.authority("linear-regression-gradient-descent")
def test_linear_regression():
    def by_network(X, y, learning_rate, steps):
        # The network's loss is half of the mean squared error.
        (weights,), (bias,) = descend(MLPRegressor, X, y, 2 * learning_rate, len(X), steps)
        return weights, bias

    assert_agrees("linear-regression-gradient-descent", by_network)


@pytest.mark.authority("ridge-regression")
def test_ridge():
    def by_sklearn(X, y, alpha):
        model = Ridge(alpha).fit(X, y)
        return model.coef_, model.intercept_

    assert_agrees("ridge-regression", by_sklearn)


@pytest.mark.authority("lasso-coordinate-descent")
@pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")
def test_lasso():
    def by_sklearn(X, y, alpha, sweeps):
        # Screening would drop the features that are bound to end at zero, and so change the early sweeps.
        return lasso_path(X, y, alphas=[alpha], max_iter=sweeps, tol=0, do_screening=False)[1][:, 0]

    assert_agrees("lasso-coordinate-descent", by_sklearn)


@pytest.mark.authority("isotonic-regression")
def test_isotonic():
    assert_agrees("isotonic-regression", lambda **args: scipy.optimize.isotonic_regression(**args).x)


@pytest.mark.authority("logistic-regression")
def test_logistic_regression():
    def by_network(X, y, learning_rate, steps, l2=0.0):
        (weights,), (bias,) = descend(MLPClassifier, X, y, learning_rate, len(X), steps, l2 * len(X), classes=[0, 1])
        return weights, bias

    assert_agrees("logistic-regression", by_network)


@pytest.mark.authority("softmax-regression")
def test_softmax_regression():
    def by_network(X, y, classes, learning_rate, batch_size, epochs):
        return descend(MLPClassifier, X, y, learning_rate, batch_size, epochs, classes=range(classes))

    assert_agrees("softmax-regression", by_network)


@pytest.mark.authority("multinomial-naive-bayes")
def test_naive_bayes():
    def by_sklearn(documents, labels, message, alpha=1.0):
        counter = CountVectorizer(analyzer=list)
        model = MultinomialNB(alpha=alpha).fit(counter.fit_transform(documents), labels)
        return dict(zip(model.classes_, model.predict_proba(counter.transform([message]))[0], strict=True))

    assert_agrees("multinomial-naive-bayes", by_sklearn)


@pytest.mark.authority("linear-discriminant-analysis")
@pytest.mark.filterwarnings("ignore:Only one sample available")
def test_linear_discriminant_analysis():
    def by_sklearn(X, y, queries):
        return LinearDiscriminantAnalysis(solver="lsqr").fit(X, y).predict_proba(queries)

    assert_agrees("linear-discriminant-analysis", by_sklearn)


@pytest.mark.authority("gini-impurity")
def test_gini_gain():
    def by_stump(values, labels, threshold):
        tree = DecisionTreeClassifier().fit(np.greater(values, threshold)[:, None], labels).tree_
        return tree.impurity[0], tree.compute_feature_importances(normalize=False)[0]

    assert_agrees("gini-impurity", by_stump)


@pytest.mark.authority("best-regression-split")
@pytest.mark.parametrize("min_leaf", [1, 3, 8, 15])
def test_best_regression_split(min_leaf):
    x, y = np.random.default_rng(min_leaf).integers(25, size=(2, 40))
    tree = DecisionTreeRegressor(max_depth=1, min_samples_leaf=min_leaf).fit(x[:, None], y).tree_
    expected = tree.threshold[0], tree.impurity[1:] @ tree.n_node_samples[1:]
    assert_close(solution("best-regression-split")(x.tolist(), y.tolist(), min_leaf), expected)


@pytest.mark.authority("decision-tree")
@pytest.mark.parametrize("seed", SEEDS)
def test_decision_tree(seed):
    X, y, _ = cloud(seed, 80, 3)
    tree = DecisionTreeClassifier(max_depth=2, random_state=0).fit(X, y).tree_

    def nested(node):
        if tree.children_left[node] < 0:
            return tree.value[node].argmax()
        return {
            "feature": tree.feature[node],
            "threshold": pytest.approx(tree.threshold[node], abs=1e-6),
            "left": nested(tree.children_left[node]),
            "right": nested(tree.children_right[node]),
        }

    assert solution("decision-tree")(X.tolist(), y.tolist(), 2) == nested(0)


class BestColumn(ClassifierMixin, BaseEstimator):
    """A weak learner whose features are the rules' predictions."""

    def fit(self, X, y, sample_weight):
        errors = sample_weight @ np.not_equal(X, y[:, None])
        self.column_ = np.argmax(errors < errors.min() + 1e-9)
        self.classes_ = np.array([-1, 1])
        return self

    def predict(self, X):
        return X[:, self.column_]


@pytest.mark.authority("adaboost")
@pytest.mark.parametrize("seed", SEEDS)
def test_adaboost(seed):
    rng = np.random.default_rng(seed)
    y = rng.choice([-1, 1], 30)
    rules = y * rng.choice([-1, 1], (6, 30), p=[0.3, 0.7])
    model = AdaBoostClassifier(BestColumn(), n_estimators=10).fit(rules.T, y)
    picked = [learner.column_ for learner in model.estimators_]
    says = np.bincount(picked, model.estimator_weights_[: len(picked)], minlength=len(rules)) / 2
    assert_close(solution("adaboost")(rules.tolist(), y.tolist(), 10)[0], says)


@pytest.mark.authority("gradient-boosting")
@pytest.mark.parametrize("seed", SEEDS)
def test_gradient_boosting(seed):
    X, y, queries = cloud(seed, 40, 2)
    model = HistGradientBoostingClassifier(
        max_iter=6, max_depth=1, min_samples_leaf=1, learning_rate=0.5, l2_regularization=1.5
    )
    with threadpool_limits(1):
        expected = model.fit(X, y).predict_proba(queries)[:, 1]
    actual = solution("gradient-boosting")(X.tolist(), y.tolist(), queries.tolist(), 6, 0.5, 1.5)
    assert_close(actual, expected, rtol=1e-5)  # scikit-learn keeps its gradients in single precision


@pytest.mark.authority("gaussian-process-regression")
def test_gaussian_process():
    def by_sklearn(X, y, queries, length_scale, noise):
        model = GaussianProcessRegressor(RBF(length_scale), alpha=noise, optimizer=None).fit(X, y)
        means, deviations = model.predict(queries, return_std=True)
        return means, deviations**2, model.log_marginal_likelihood_value_

    assert_agrees("gaussian-process-regression", by_sklearn)
