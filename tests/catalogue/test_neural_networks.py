import re

import numpy as np
import pytest
from scipy import integrate, special, stats
from sklearn.neural_network import MLPClassifier, MLPRegressor

from tests.support.catalogue import assert_agrees, assert_close, finite_differences, inputs, solution

NOISE = {"rtol": 1e-5, "atol": 1e-6}  # what finite differences can resolve


def gradients(forward, upstream, *at):
    """Finite differences for each argument of `forward`, of a loss whose gradient at its output is `upstream`."""
    at = [np.array(value, dtype=float) for value in at]

    def loss_by(index):
        return lambda value: np.sum(np.multiply(forward(*at[:index], value, *at[index + 1 :]), upstream))

    return tuple(finite_differences(loss_by(index), value) for index, value in enumerate(at))


@pytest.mark.authority("stable-softmax")
def test_softmax():
    assert_agrees("stable-softmax", lambda logits: special.softmax(logits, axis=1))


@pytest.mark.authority("gelu-activation")
def test_gelu():
    def gelu(x):
        return special.ndtr(x) * x

    assert_agrees("gelu-activation", lambda x: (gelu(x), *gradients(gelu, 1, x)), **NOISE)


@pytest.mark.authority("mlp-forward")
def test_mlp_forward():
    def predict(X, weights, biases):
        model = MLPRegressor(hidden_layer_sizes=[len(b) for b in biases[:-1]], random_state=0)
        model.partial_fit(X, np.zeros((len(X), 2)))
        model.coefs_, model.intercepts_ = list(map(np.array, weights)), list(map(np.array, biases))
        return model.predict(X).reshape(len(X), -1)

    assert_agrees("mlp-forward", predict)


@pytest.mark.authority("dense-backward")
def test_dense_backward():
    def measured(X, W, b, upstream):
        return gradients(lambda X, W, b: np.maximum(X @ W + b, 0), upstream, X, W, b)

    assert_agrees("dense-backward", measured, **NOISE)


@pytest.mark.authority("softmax-backward")
def test_softmax_backward():
    def measured(probabilities, upstream, temperature=1.0):
        logits = temperature * np.log(probabilities)
        return gradients(lambda z: special.softmax(z / temperature, axis=1), upstream, logits)[0]

    assert_agrees("softmax-backward", measured, **NOISE)


@pytest.mark.authority("inverted-dropout")
@pytest.mark.parametrize("draws", [None, np.linspace(0, 0.9, 8)])
def test_dropout_backward(draws):
    x, upstream = np.random.default_rng(0).normal(size=(2, 8))
    layer = solution("inverted-dropout")(0.3)
    (measured,) = gradients(lambda x: layer.forward(x, draws), upstream, x)
    assert_close(layer.backward(upstream), measured, **NOISE)


@pytest.mark.authority("mlp-training")
def test_mlp_training():
    # With two classes, scikit-learn has one logistic output instead of a softmax.
    cases = [args for args in inputs("mlp-training") if len(args["b2"]) > 2]
    assert cases
    for args in cases:
        model = MLPClassifier(
            [len(args["b1"])],
            "tanh",
            solver="sgd",
            alpha=0,
            batch_size=args["batch_size"],
            learning_rate_init=args["lr"],
            momentum=0,
            shuffle=False,
        )
        model.partial_fit(args["X"], args["y"], classes=range(len(args["b2"])))
        model.coefs_ = [np.array(args["W1"]), np.array(args["W2"])]
        model.intercepts_ = [np.array(args["b1"]), np.array(args["b2"])]
        for _ in range(args["epochs"]):
            model.partial_fit(args["X"], args["y"])
        (W1, W2), (b1, b2) = model.coefs_, model.intercepts_
        assert_close(solution("mlp-training")(**args), (W1, b1, W2, b2))


@pytest.mark.authority("layer-norm-forward")
def test_layer_norm_without_epsilon():
    for args in inputs("layer-norm-forward"):
        expected = stats.zscore(args["X"], axis=1) * args["gamma"] + args["beta"]
        assert_close(solution("layer-norm-forward")(**args | {"eps": 0}), expected)


@pytest.mark.authority("batch-norm-forward")
def test_batch_norm_without_epsilon():
    X, unseen = np.random.default_rng(0).normal(2, 3, size=(2, 5, 3))
    gamma, beta = [1, -2, 0.5], [0, 3, -1]
    layer = solution("batch-norm-forward")(gamma, beta, momentum=1, eps=0)
    assert_close(layer.forward(X, True), stats.zscore(X) * gamma + beta)
    assert_close(layer.forward(unseen, False), stats.zmap(unseen, X, ddof=1) * gamma + beta)


@pytest.mark.authority("layer-norm-backward")
@pytest.mark.parametrize("shape", [(1, 2), (3, 3), (2, 5)])
def test_layer_norm_backward(shape):
    rng = np.random.default_rng(0)
    (X, upstream), (gamma, beta) = rng.normal(size=(2, *shape)), rng.normal(size=(2, shape[1]))
    forward, eps = solution("layer-norm-forward"), 0.1
    normalised = forward(X, np.ones_like(gamma), np.zeros_like(beta), eps)
    actual = solution("layer-norm-backward")(normalised, (X.var(axis=1) + eps) ** -0.5, gamma, upstream)
    assert_close(actual, gradients(lambda *values: forward(*values, eps), upstream, X, gamma, beta), **NOISE)


@pytest.mark.authority("batch-norm-backward")
def test_batch_norm_backward():
    layer = solution("batch-norm-forward")

    def as_rows(batch):
        return np.concatenate(np.transpose(batch, (0, 2, 1))).tolist()

    def measured(X, gamma, upstream, eps=1e-5):
        def forward(X, gamma, beta):
            return layer(gamma, beta, eps=eps).forward(as_rows(X), True)

        return gradients(forward, as_rows(upstream), X, gamma, np.zeros_like(gamma))

    assert_agrees("batch-norm-backward", measured, **NOISE)


@pytest.mark.authority("scalar-autograd")
def test_autograd():
    Value = solution("scalar-autograd")
    for script in inputs("scalar-autograd"):
        _, _, *operations, backward, _ = script.splitlines()
        leaves = [float(text) for text in re.findall(r"Value\((.*)\)", script)]

        def build(at, operations=operations, root=backward[0]):
            names = {"a": Value(at[0]), "b": Value(at[1])}
            exec("\n".join(operations), names)
            return names[root], names["a"], names["b"]

        out, a, b = build(leaves)
        out.backward()
        assert_close([a.grad, b.grad], finite_differences(lambda at: build(at)[0].data, leaves), **NOISE)


@pytest.mark.authority("backpropagation-through-time")
def test_backpropagation_through_time():
    def measured(inputs, h0, W, U, b, upstream):
        def forward(W, U, b, h):
            return [h := np.tanh(x @ W + h @ U + b) for x in inputs]

        return gradients(forward, upstream, W, U, b, h0)

    assert_agrees("backpropagation-through-time", measured, **NOISE)


@pytest.mark.authority("vae-evidence-bound")
def test_evidence_bound():
    def bound(x, mean, log_variance, noise, W, b):
        spread = np.sqrt(np.exp(log_variance))
        likelihood = stats.bernoulli.logpmf(x, special.expit((mean + spread * noise) @ W + b))
        grid = np.linspace(-15, 15, 601)[:, None]
        divergence = integrate.trapezoid(
            special.rel_entr(stats.norm.pdf(grid, mean, spread), stats.norm.pdf(grid)), grid, axis=0
        )
        return likelihood.sum(axis=1).mean() - divergence.sum()

    assert_agrees("vae-evidence-bound", bound)


@pytest.mark.authority("diffusion-denoising-step")
def test_denoising_step_samples_the_posterior_found_by_integration():
    def sample(x, predicted_noise, betas, t, fresh_noise):
        *_, before, now = np.cumprod(1 - np.array(betas[:t]))
        clean = np.clip((x - np.sqrt(1 - now) * np.array(predicted_noise)) / np.sqrt(now), -1, 1)
        grid, beta = np.linspace(-10, 10, 401), betas[t - 1]
        prior = stats.norm.pdf(grid[:, None], np.sqrt(before) * clean, np.sqrt(1 - before))
        posterior = prior * stats.norm.pdf(x, np.sqrt(1 - beta) * grid[:, None], np.sqrt(beta))
        mean, square = [grid, grid**2] @ posterior / posterior.sum(axis=0)
        return mean + np.sqrt(square - mean**2) * fresh_noise

    assert_agrees("diffusion-denoising-step", sample)
