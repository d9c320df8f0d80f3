"""The losses and metrics, beside scikit-learn and SciPy, and their gradients beside finite differences."""

import itertools
import math

import numpy as np
import pytest
from scipy import special
from sklearn import metrics
from sklearn.calibration import calibration_curve
from sklearn.metrics.pairwise import cosine_similarity

from tests.support.catalogue import assert_agrees, assert_close, finite_differences, inputs, solution


@pytest.mark.authority("r-squared")
def test_r_squared():
    assert_agrees("r-squared", metrics.r2_score)


def test_r_squared_sees_a_constant_target_whose_mean_is_rounded():
    assert solution("r-squared")([0.1] * 3, [0.2] * 3) == 0


@pytest.mark.authority("huber-loss")
def test_huber_loss():
    def by_scipy(y_true, y_pred, delta=1.0):
        def loss(predictions):
            return special.huber(delta, np.subtract(predictions, y_true)).mean()

        return loss(y_pred), finite_differences(loss, y_pred)

    assert_agrees("huber-loss", by_scipy, atol=1e-6)


@pytest.mark.authority("confusion-matrix")
def test_confusion_matrix():
    def by_sklearn(y_true, y_pred, classes, normalise=False):
        return metrics.confusion_matrix(y_true, y_pred, labels=range(classes), normalize="true" if normalise else None)

    assert_agrees("confusion-matrix", by_sklearn)


@pytest.mark.authority("precision-recall-f1")
def test_precision_recall_f1():
    def by_sklearn(y_true, y_pred):
        precision, recall, f1, _ = metrics.precision_recall_fscore_support(
            y_true, y_pred, average="binary", zero_division=0
        )
        return {"precision": precision, "recall": recall, "f1": f1}

    assert_agrees("precision-recall-f1", by_sklearn)


@pytest.mark.authority("binary-cross-entropy")
def test_binary_cross_entropy():
    assert_agrees(
        "binary-cross-entropy", lambda logits, labels: metrics.log_loss(labels, special.expit(logits), labels=[0, 1])
    )


@pytest.mark.authority("label-smoothed-cross-entropy")
def test_label_smoothing():
    def by_weighted_copies(logits, labels, smoothing=0.0):
        classes = range(len(logits[0]))
        copies = [
            (k, special.softmax(row), smoothing / len(classes) + (1 - smoothing) * (k == label))
            for row, label in zip(logits, labels, strict=True)
            for k in classes
            if label != -1
        ]
        truths, probabilities, weights = zip(*copies, strict=True)
        return metrics.log_loss(truths, probabilities, sample_weight=weights)

    assert_agrees("label-smoothed-cross-entropy", by_weighted_copies)


@pytest.mark.authority("focal-loss")
def test_focal_loss_without_focus_is_weighted_cross_entropy():
    for args in inputs("focal-loss"):
        logits, labels = args["logits"], args["labels"]
        weights = np.where(labels, 0.3, 0.7) / len(labels)
        expected = metrics.log_loss(
            labels, special.expit(logits), sample_weight=weights, normalize=False, labels=[0, 1]
        )
        assert_close(solution("focal-loss")(logits, labels, alpha=0.3, gamma=0)[0], expected)


def test_focal_loss_gradient():
    focal_loss = solution("focal-loss")

    def numerically(logits, **rest):
        return focal_loss(logits, **rest)[0], finite_differences(lambda z: focal_loss(z, **rest)[0], logits)

    assert_agrees("focal-loss", numerically, atol=1e-8)


@pytest.mark.authority("weighted-kappa")
def test_weighted_kappa():
    def by_sklearn(first, second):
        return metrics.cohen_kappa_score(first, second, labels=range(11), weights="quadratic")

    assert_agrees("weighted-kappa", by_sklearn)


@pytest.mark.authority("roc-auc")
def test_roc_auc():
    assert_agrees("roc-auc", lambda labels, scores: metrics.roc_auc_score(labels, scores))


@pytest.mark.authority("average-precision")
def test_average_precision():
    assert_agrees("average-precision", lambda labels, scores: metrics.average_precision_score(labels, scores))


@pytest.mark.authority("ndcg")
def test_ndcg():
    assert_agrees("ndcg", lambda relevance, scores, k: metrics.ndcg_score([np.exp2(relevance) - 1], [scores], k=k))


@pytest.mark.authority("expected-calibration-error")
def test_calibration_error():
    def by_calibration_curve(probabilities, labels, bins):
        confidence, right = np.max(probabilities, axis=1), np.argmax(probabilities, axis=1) == labels
        accuracies, confidences = calibration_curve(right, confidence, n_bins=bins)
        _, sizes = np.unique(np.ceil(confidence * bins), return_counts=True)
        return np.average(np.abs(accuracies - confidences), weights=sizes)

    assert_agrees("expected-calibration-error", by_calibration_curve)


@pytest.mark.authority("silhouette-score")
def test_silhouettes():
    assert_agrees("silhouette-score", lambda points, labels: metrics.silhouette_samples(points, labels))


@pytest.mark.authority("adjusted-mutual-information")
def test_adjusted_mutual_information():
    assert_agrees(
        "adjusted-mutual-information", lambda first, second: metrics.adjusted_mutual_info_score(first, second)
    )


@pytest.mark.authority("info-nce-loss")
def test_info_nce():
    info_nce = solution("info-nce-loss")

    def by_log_loss(queries, keys, temperature):
        chances = special.softmax(cosine_similarity(queries, keys) / temperature, axis=1)
        gradient = finite_differences(lambda nudged: info_nce(nudged.tolist(), keys, temperature)[0], queries)
        return metrics.log_loss(range(len(keys)), chances), gradient

    assert_agrees("info-nce-loss", by_log_loss, atol=1e-8)


def test_ctc_loss_adds_up_every_path():
    def by_listing_paths(probabilities, target):
        paths = itertools.product(range(len(probabilities[0])), repeat=len(probabilities))
        fitting = [path for path in paths if [symbol for symbol, _ in itertools.groupby(path) if symbol] == target]
        return -math.log(np.array(probabilities)[range(len(probabilities)), fitting].prod(axis=1).sum())

    assert_agrees("ctc-loss", by_listing_paths)
