"""The data preparation solutions, beside scikit-learn's transformers and NumPy's own routines."""

import numpy as np
import pytest
from numpy.lib.stride_tricks import sliding_window_view
from sklearn import preprocessing
from sklearn.impute import SimpleImputer
from sklearn.model_selection import KFold, train_test_split
from sklearn.utils import gen_batches

from tests.support.catalogue import assert_agrees, assert_close, inputs, solution


def column(values):
    return np.reshape(values, (-1, 1))


@pytest.mark.authority("min-max-scaling")
def test_min_max_scaling():
    assert_agrees("min-max-scaling", lambda X, low=0.0, high=1.0: preprocessing.minmax_scale(X, (low, high)))


@pytest.mark.authority("standard-scaler")
def test_standard_scaler():
    def outcome(script, scaler):
        setup, _, expression = script.rpartition("\n")
        namespace = {"StandardScaler": scaler}
        exec(setup, namespace)
        return eval(expression, namespace)

    for script in inputs("standard-scaler"):
        assert_close(outcome(script, solution("standard-scaler")), outcome(script, preprocessing.StandardScaler))


@pytest.mark.authority("one-hot-encoding")
@pytest.mark.filterwarnings("ignore:Found unknown categories")
def test_one_hot_encoding():
    def authority(seen, values, drop_first=False):
        encoder = preprocessing.OneHotEncoder(drop="first" if drop_first else None, handle_unknown="ignore")
        return encoder.fit(column(seen)).transform(column(values)).toarray()

    assert_agrees("one-hot-encoding", authority)


@pytest.mark.authority("impute-missing-values")
def test_imputation():
    def authority(X, strategy="mean"):
        return SimpleImputer(strategy=strategy, keep_empty_features=True).fit_transform(np.array(X, dtype=float))

    assert_agrees("impute-missing-values", authority)


@pytest.mark.authority("polynomial-features")
def test_polynomial_features():
    assert_agrees("polynomial-features", lambda X, **rest: preprocessing.PolynomialFeatures(**rest).fit_transform(X))


@pytest.mark.authority("padded-batches")
def test_padded_batches():
    def padded(rows, fill):
        return [np.pad(row, (0, max(map(len, rows)) - len(row)), constant_values=fill) for row in rows]

    def authority(sequences, batch_size, pad=0, drop_last=False):
        batches = [sequences[cut] for cut in gen_batches(len(sequences), batch_size)]
        kept = [batch for batch in batches if len(batch) == batch_size or not drop_last]
        return tuple((padded(batch, pad), padded([np.ones_like(row) for row in batch], 0)) for batch in kept)

    assert_agrees("padded-batches", authority)


@pytest.mark.authority("forecast-windows")
def test_forecast_windows():
    def authority(series, lookback, horizon, stride=1, gap=0):
        windows = sliding_window_view(series, lookback + gap + horizon)[::stride]
        return windows[:, :lookback], windows[:, lookback + gap :]

    assert_agrees("forecast-windows", authority)


@pytest.mark.authority("k-fold-splits")
def test_k_fold_splits():
    def authority(order, k):
        return tuple((np.take(order, train), np.take(order, held)) for train, held in KFold(k).split(order))

    assert_agrees("k-fold-splits", authority)


@pytest.mark.authority("stratified-split")
@pytest.mark.parametrize("seed", range(8))
def test_a_stratified_split_takes_as_many_of_each_class_as_scikit_learn(seed):
    rng = np.random.default_rng(seed)
    # With a prime number of rows, classes of different sizes never tie for a spare place.
    labels, test_size = rng.permutation(np.repeat([0, 1, 2], [3, 7, 13])), int(rng.integers(3, 20))
    _, test = solution("stratified-split")(labels.tolist(), test_size)
    _, theirs = train_test_split(labels, test_size=test_size, stratify=labels, random_state=seed)
    assert sorted(labels[test]) == sorted(theirs)


@pytest.mark.authority("out-of-fold-target-encoding")
def test_out_of_fold_target_encoding():
    def authority(categories, y, folds, new, smoothing):
        X, y, encoded = column(categories), np.array(y), np.zeros(len(y))
        encoder = preprocessing.TargetEncoder(smooth=smoothing, target_type="continuous")
        for fold in set(folds):
            held = np.equal(folds, fold)
            encoded[held] = encoder.fit(X[~held], y[~held]).transform(X[held]).ravel()
        return encoded, encoder.fit(X, y).transform(column(new)).ravel()

    assert_agrees("out-of-fold-target-encoding", authority)
