"""Fits the models that widgets draw. This file is sent to the sandbox as text, and never imported."""

from typing import Any

from sklearn import datasets
from sklearn.svm import SVC

Figures = dict[str, Any]


def _fit(rows: Any, labels: Any, **settings: Any) -> Figures:
    model = SVC(**settings).fit(rows, labels)
    return {
        **settings,
        "support": model.support_.tolist(),
        "accuracy": model.score(rows, labels),
        "b": model.intercept_[0],
        **({"w": model.coef_[0].tolist()} if model.kernel == "linear" else {}),
        **({} if "C" in settings else {"dual": model.dual_coef_[0].round(5).tolist()}),
    }


def _points(rows: Any, labels: Any) -> list[list[float]]:
    return [[*row, label] for row, label in zip(rows.tolist(), labels.tolist(), strict=True)]


def c_dial(values: list[float]) -> Figures:
    measurements, species = datasets.load_iris(return_X_y=True)
    rows, labels = measurements[species > 0, 2:], 2 * species[species > 0] - 3
    return {"points": _points(rows, labels), "models": [_fit(rows, labels, kernel="linear", C=c) for c in values]}


def kernels(shape: str, degree: int) -> Figures:
    if shape == "rings":
        rows, classes = datasets.make_circles(100, noise=0.08, factor=0.45, random_state=3)
    else:
        rows, classes = datasets.make_moons(100, noise=0.12, random_state=3)
    rows, labels = rows.round(3), 2 * classes - 1
    gamma = 1 / (2 * rows.var())  # scikit-learn's default, spelt out for the browser
    names = ("linear", "poly", "rbf", "sigmoid")
    models = [_fit(rows, labels, kernel=name, gamma=gamma, degree=degree) for name in names]
    return {"points": _points(rows, labels), "models": models}
