import math
from itertools import permutations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from mljudge.domain.problem import Comparison
from mljudge.judge.compare import difference, matches
from mljudge.judge.unordered import Pairing
from mljudge_sandbox import Opaque

DEFAULT = Comparison()
finite = st.floats(-1e12, 1e12)
values = st.recursive(
    st.floats() | st.integers() | st.text(max_size=3) | st.none() | st.booleans(),
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(st.text(max_size=2), inner, max_size=3),
    max_leaves=10,
)


@pytest.mark.parametrize(
    ("actual", "expected", "right"),
    [
        (3.0, 3, True),
        (3.0000000001, 3, True),
        (10**9 + 1, 10**9, False),
        (1e9 + 1, 10**9, False),
        (10**9 + 1, 1e9, True),
        (10**400, 1.0, False),
        (1e-10, 0.0, True),
        (1e-8, 0.0, False),
        (math.inf, math.inf, True),
        (-math.inf, math.inf, False),
        (1e308, math.inf, False),
        (math.nan, math.nan, True),
        (math.nan, 0.0, False),
        (0.0, math.nan, False),
        (complex(1, 1e-12), 1.0, True),
        ("2", 2, False),
        (None, 0, False),
        ([1, 2], (1, 2), True),
        ([1], 1, False),
        ([[1], [2]], [1, 2], False),
        ([], [[]], False),
        ({2.0000000001, 1}, {1.0, 2.0}, True),
        ({1, 2}, [1, 2], False),
        ({"b": 1, "a": (2,)}, {"a": [2], "b": 1.0}, True),
    ],
)
def test_the_rules(actual, expected, right):
    assert matches(actual, expected, DEFAULT) == right


@pytest.mark.parametrize(
    ("actual", "expected", "message"),
    [
        ([[1, 2], [3, 5]], [[1, 2], [3, 4]], "At `[1][1]`: expected `4`, but got `5`."),
        ([[1, 2]], [[1], [2]], "Expected shape `(2, 1)`, but got shape `(1, 2)`."),
        ({"f1": "x"}, {"f1": 0.5}, "At `['f1']`: expected the number `0.5`, but got the string `'x'`."),
        ({}, {"f1": 0.5}, "The key `'f1'` is missing."),
        (2.001, 2, "close, but outside the tolerance"),
        ("a" * 99 + "b", "a" * 100, "From index 99 on, expected `'a'`, but got `'b'`."),
        (Opaque("dict_keys"), {1}, "Wrap it in `set(...)`."),
        (Opaque("list_reverseiterator"), [1], "Wrap it in `list(...)`."),
        (0.67, 2 / 3, "close, but outside the tolerance: do not round"),
    ],
)
def test_the_message_points_at_the_first_difference(actual, expected, message):
    assert message in difference(actual, expected, DEFAULT)


@given(values, st.sampled_from([None, "order", "sign", "labels"]))
def test_a_value_matches_a_copy_of_itself(value, up_to):
    assert matches(eval(repr(value), vars(math)), value, Comparison(up_to=up_to))


@given(values, values, st.sampled_from([None, "order", "sign", "labels"]))
def test_any_two_values_match_or_get_a_sentence(actual, expected, up_to):
    rules = Comparison(up_to=up_to)
    assert matches(actual, expected, rules) or difference(actual, expected, rules).endswith(".")


@given(finite, st.sampled_from([-1, 1]))
def test_the_tolerance_is_relative_to_the_expected_value(expected, side):
    allowed = 1e-9 + 1e-6 * abs(expected)
    assert matches(expected + side * 0.9 * allowed, expected, DEFAULT)
    assert not matches(expected + side * 1.1 * allowed, expected, DEFAULT)


@given(st.lists(st.tuples(st.floats(), st.sampled_from([1, 1 + 1e-15, 1 + 9e-7, 1 + 2e-6, -1, 0])), max_size=4))
def test_vectors_match_exactly_when_all_their_items_do(pairs):
    actual, expected = [value * factor for value, factor in pairs], [value for value, _ in pairs]
    assert matches(actual, expected, DEFAULT) == all(map(matches, actual, expected, [DEFAULT] * 4))


@given(st.lists(st.tuples(finite, finite), min_size=1, max_size=8), st.randoms())
def test_order_is_ignored_but_counts_are_not(expected, random):
    rules = Comparison(up_to="order")
    actual = [[a * (1 + random.uniform(-9e-7, 9e-7)), b] for a, b in random.sample(expected, len(expected))]
    assert matches(actual, expected, rules)
    assert not matches([*actual, actual[0]], [*expected, (2e12, 0.0)], rules)


@given(st.lists(st.tuples(*[st.integers(0, 3)] * 4), max_size=5))
def test_a_pairing_is_found_whenever_there_is_one(rows):
    actual, expected = [row[:2] for row in rows], [row[2:] for row in rows]
    rules = Comparison(atol=1.5)
    actual, expected = ([[float(n) for n in row] for row in side] for side in (actual, expected))
    possible = any(matches(order, expected, rules) for order in permutations(actual))
    assert matches(actual, expected, Comparison(atol=1.5, up_to="order")) == possible


@pytest.mark.parametrize(
    ("actual", "expected", "right"),
    [
        ([1 + n * 2e-6 for n in range(1000)][::-1], [1 + n * 2e-6 for n in range(1000)], True),
        ([-1] * 500 + list(range(500)), list(range(1000)), False),
        ([0] * 499 + [1] * 500 + [2], [0] * 500 + [1] * 500, False),
    ],
)
def test_pairing_takes_a_few_comparisons_for_each_item(actual, expected, right):
    compared = []
    pairing = Pairing(actual, expected, DEFAULT, lambda a, b: compared.append(a) or matches(a, b, DEFAULT))
    assert (next(pairing.missing(), None) is None) == right
    assert len(compared) < 5 * len(expected)


def test_a_search_that_fails_looks_only_at_close_items():
    rules, compared = Comparison(atol=1.5), []
    expected = [[float(n), 0.0] for n in range(500)]
    pairing = Pairing(
        [*expected[1:], [-9, 0]], expected, rules, lambda a, b: compared.append(a) or matches(a, b, rules)
    )
    assert next(pairing.missing())
    assert len(compared) < 10 * len(expected)


def test_equal_items_of_different_types_are_paired_each_by_its_own_rule():
    rules = Comparison(atol=0.5, up_to="order")
    assert all(matches([0.7, 1, 1.3], list(expected), rules) for expected in permutations([True, 1, 1.0]))


def test_labels_against_an_expected_value_that_holds_none():
    assert not matches([1], [{"a": 1}], Comparison(up_to="labels"))


@given(st.lists(st.integers(0, 3), max_size=6), st.data())
def test_labels_match_exactly_when_the_partitions_do(expected, data):
    actual = data.draw(st.lists(st.sampled_from("abc"), min_size=len(expected), max_size=len(expected)))
    same = [a == b for a in actual for b in actual] == [a == b for a in expected for b in expected]
    assert matches(actual, expected, Comparison(up_to="labels")) == same


def test_each_vector_may_flip_but_not_each_number():
    rules = Comparison(up_to="sign")
    assert matches([[-1, -2], [3, 4]], [[1, 2], [3, 4]], rules)
    assert not matches([[-1, 2], [3, 4]], [[1, 2], [3, 4]], rules)
    assert not matches([-5, [1, 2]], [5, [1, 2]], rules)
