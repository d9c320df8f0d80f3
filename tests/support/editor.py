"""Working the problem page from a browser test."""

HINGE = "/problems/svm-hinge-loss"

NO_BIAS = """\
def svm_hinge_loss(X, y, weights, bias, C=1.0):
    total = 0.0
    for row, label in zip(X, y):
        score = sum(w * x for w, x in zip(weights, row))
        total += max(0.0, 1 - label * score)
    penalty = sum(w * w for w in weights) / 2
    return penalty + C * total / len(X)
"""

WITH_NUMPY = """\
import numpy as np

def svm_hinge_loss(X, y, weights, bias, C=1.0):
    w = np.array(weights)
    return w @ w / 2 + C * np.maximum(0, 1 - np.array(y) * (np.array(X) @ w + bias)).mean()
"""


def editor(page):
    return page.get_by_role("textbox", name="Your code")


def write(page, code):
    editor(page).press("Control+a")
    page.keyboard.insert_text(code)


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()
