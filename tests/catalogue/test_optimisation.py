import numpy as np
import pytest
from scipy import optimize, signal
from sklearn.linear_model import LogisticRegression
from sklearn.neural_network._stochastic_optimizers import AdamOptimizer, SGDOptimizer
from sklearn.preprocessing import normalize

from tests.support.catalogue import assert_agrees, assert_close, inputs, solution

NO_EPSILON = 1e-14  # scikit-learn's Adam adds epsilon before the bias correction, so the two agree only without it


@pytest.mark.authority("gradient-descent-quadratic")
def test_descent_in_a_bowl_is_a_linear_system():
    def simulated(A, b, start, lr, steps):
        identity, push = np.eye(len(b)), lr * np.array(b)[:, None]
        system = (identity - lr * np.array(A), push, identity, 0 * push, 1)
        return signal.dlsim(system, np.ones(steps + 1), x0=start)[1][-1]

    assert_agrees("gradient-descent-quadratic", simulated)


@pytest.mark.authority("gradient-check")
def test_gradient_check_on_the_rosenbrock_function():
    for x in np.random.default_rng(0).normal(size=(5, 4)):
        exact = optimize.rosen_der(x)
        assert_close(solution("gradient-check")(optimize.rosen, x, exact), (exact, 0), atol=1e-7)
        assert_close(solution("gradient-check")(optimize.rosen, x, 3 * exact)[1], 0.5)


@pytest.mark.authority("momentum-descent")
def test_momentum():
    def descended(params, gradients, lr, momentum=0.9, nesterov=False):
        theta = np.array(params)
        optimiser = SGDOptimizer([theta], lr, momentum=momentum, nesterov=nesterov)
        for gradient in np.array(gradients):
            optimiser.update_params([theta], [gradient])
        return theta

    assert_agrees("momentum-descent", descended)


@pytest.mark.authority("clip-by-global-norm")
def test_clipping():
    for args in inputs("clip-by-global-norm"):
        clipped, norm = solution("clip-by-global-norm")(**args)
        (direction,), (length,) = normalize([np.concatenate(args["gradients"])], return_norm=True)
        # scikit-learn gives a zero vector a length of 1.
        length *= direction.any()
        assert_close((np.concatenate(clipped), norm), (direction * min(length, args["max_norm"]), length))


@pytest.mark.authority("warmup-cosine-schedule")
@pytest.mark.parametrize(("warmup", "decay"), [(0, 5), (4, 1), (3, 20)])
def test_schedule_is_a_ramp_and_half_a_hann_window(warmup, decay):
    rates = [solution("warmup-cosine-schedule")(t, warmup, warmup + decay, 0.5, 0.1) for t in range(warmup + decay + 1)]
    assert_close(rates[:warmup], np.linspace(0, 0.5, warmup, endpoint=False))
    assert_close(rates[warmup:], 0.1 + 0.4 * signal.windows.hann(2 * decay + 1)[decay:])


@pytest.mark.authority("rmsprop-updates")
def test_rmsprop_divides_by_a_low_pass_filter():
    def filtered(params, gradients, lr, decay=0.9, eps=1e-8):
        squares = signal.lfilter([1 - decay], [1, -decay], np.square(gradients), axis=0)
        return params - lr * np.sum(gradients / (np.sqrt(squares) + eps), axis=0), squares[-1]

    assert_agrees("rmsprop-updates", filtered)


@pytest.mark.authority("adam-optimiser")
@pytest.mark.parametrize("betas", [(0.9, 0.999), (0.5, 0.75), (0.0, 0.0)])
def test_adam(betas):
    theta, *gradients = np.random.default_rng(0).normal(size=(12, 3))
    ours, theirs = solution("adam-optimiser")(0.1, *betas, NO_EPSILON), AdamOptimizer([theta], 0.1, *betas, NO_EPSILON)
    params = theta.tolist()
    for gradient in gradients:
        params = ours.step(params, gradient)
        theirs.update_params([theta], [gradient])
        assert_close(params, theta)


@pytest.mark.authority("adamw-step")
def test_adamw_is_adam_on_shrunken_weights():
    def stepped(params, gradient, m, v, decayed, t, lr, weight_decay, beta1=0.9, beta2=0.999, eps=1e-8):
        theta = params * (1 - lr * weight_decay * np.array(decayed))
        optimiser = AdamOptimizer([theta], lr, beta1, beta2, eps * np.sqrt(1 - beta2**t))
        optimiser.ms, optimiser.vs, optimiser.t = [np.array(m)], [np.array(v)], t - 1
        optimiser.update_params([theta], [np.array(gradient)])
        return theta, *optimiser.ms, *optimiser.vs

    assert_agrees("adamw-step", stepped)


@pytest.mark.authority("simplex-projection")
def test_simplex_projection():
    def nearest(v, total=1.0):
        return optimize.minimize(
            lambda w: (np.sum((w - v) ** 2) / 2, w - v),
            np.full(len(v), total / len(v)),
            method="SLSQP",
            jac=True,
            bounds=optimize.Bounds(0, np.inf),
            constraints=optimize.LinearConstraint(np.ones(len(v)), total, total),
            tol=1e-12,
        ).x

    assert_agrees("simplex-projection", nearest, atol=1e-7)


@pytest.mark.authority("newton-logistic-steps")
def test_newton_steps_reach_the_optimum_of_logistic_regression():
    for args in inputs("newton-logistic-steps"):
        model = LogisticRegression(C=1 / args["l2"], fit_intercept=False, tol=1e-10).fit(args["X"], args["y"])
        assert_close(solution("newton-logistic-steps")(**args | {"steps": 7}), model.coef_[0], atol=1e-6)


@pytest.mark.authority("lbfgs-direction")
def test_lbfgs_direction():
    def direction(gradient, moves, changes, memory):
        kept = np.sum(np.multiply(moves, changes), axis=1) > 0
        S, Y = np.array(moves)[kept][-memory:], np.array(changes)[kept][-memory:]
        # SciPy starts from the identity. Scaling the changes, and then the result, starts from gamma instead.
        gamma = S[-1] @ Y[-1] / (Y[-1] @ Y[-1]) if kept.any() else 1
        return -gamma * optimize.LbfgsInvHessProduct(S, gamma * Y).matvec(gradient)

    assert_agrees("lbfgs-direction", direction)
