"""The reinforcement learning solutions, beside SciPy's filters and linear programs, and finite differences."""

import numpy as np
import pytest
from scipy.optimize import linprog
from scipy.signal import lfilter
from scipy.special import log_expit, log_softmax

from tests.support.catalogue import assert_agrees, assert_close, finite_differences, inputs, solution


def discounted(rewards, gamma):
    return lfilter([1], [1, -gamma], rewards[::-1])[::-1]


def optimal_values(P, R, gamma):
    """The least values that no action can beat, which is Bellman's equation as a linear program."""
    states = len(R)
    advantage = gamma * np.array(P) - np.eye(states)[:, None, :]
    return linprog(np.ones(states), advantage.reshape(-1, states), -np.ravel(R), bounds=(None, None)).x


@pytest.mark.authority("discounted-returns")
def test_discounted_returns():
    assert_agrees("discounted-returns", discounted)


@pytest.mark.authority("value-iteration")
def test_value_iteration_converges_to_the_linear_programs_answer():
    for args in inputs("value-iteration"):
        del args["sweeps"]
        assert_close(solution("value-iteration")(**args, sweeps=200), optimal_values(**args), atol=1e-6)


@pytest.mark.authority("policy-iteration")
def test_policy_iteration():
    for args in inputs("policy-iteration"):
        policy, values = solution("policy-iteration")(**args)
        best = optimal_values(**args)
        worth = args["R"] + args["gamma"] * np.array(args["P"]) @ best
        assert_close((values, np.choose(policy, worth.T)), (best, best))


@pytest.mark.authority("q-learning")
@pytest.mark.parametrize("seed", range(6))
def test_q_learning_converges_to_the_linear_programs_answer(seed):
    rng = np.random.default_rng(seed)
    R, following, done = rng.normal(size=(4, 3)), rng.integers(4, size=(4, 3)), rng.random((4, 3)) < 0.2
    P = np.eye(4)[following] * ~done[..., None]
    steps = [[s, a, R[s, a], following[s, a], done[s, a]] for s, a in np.ndindex(4, 3)]
    table = solution("q-learning")(np.zeros((4, 3)), steps * 150, 0.5, 0.7)
    assert_close(table, R + 0.7 * P @ optimal_values(P, R, 0.7), atol=1e-6)


@pytest.mark.authority("reinforce-gradient")
def test_reinforce_gradient():
    def slopes(logits, episode, gamma, baseline=0.0):
        states, actions, rewards = zip(*episode, strict=True)
        weights = discounted(rewards, gamma) - baseline
        return finite_differences(lambda at: weights @ log_softmax(at, axis=1)[states, actions], logits)

    assert_agrees("reinforce-gradient", slopes, atol=1e-6)


@pytest.mark.authority("generalised-advantage-estimation")
def test_gae_is_a_linear_filter_over_each_episodes_errors():
    def authority(rewards, values, dones, gamma, lam):
        errors = rewards + gamma * np.where(dones, 0, values[1:]) - values[:-1]
        episodes = np.split(errors, np.flatnonzero(dones[:-1]) + 1)
        advantages = np.concatenate([discounted(episode, gamma * lam) for episode in episodes])
        return advantages, advantages + values[:-1]

    assert_agrees("generalised-advantage-estimation", authority)


@pytest.mark.authority("ppo-clipped-loss")
def test_ppo_gradient():
    solve = solution("ppo-clipped-loss")
    for args in inputs("ppo-clipped-loss"):
        new = args.pop("new_log_probs")
        slopes = finite_differences(lambda at, args=args: solve(at, **args)[0], new)
        assert_close(solve(new, **args)[1], slopes, atol=1e-7)


@pytest.mark.authority("dpo-loss")
def test_dpo_loss():
    def authority(policy, reference, beta=0.1):
        return -log_expit(beta * np.subtract(policy, reference) @ [1, -1]).mean()

    assert_agrees("dpo-loss", authority)
