"""What staff learn of a class, and naming what it gets wrong."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mljudge.content.mistake_writer import with_mistake
from mljudge.content.problems import parse_problem
from mljudge.content.yaml_reader import parse_yaml
from tests.support.courses import API, SECRET, ok, refusal
from tests.support.site import RIGHT, WRONG

INSIGHT = f"{API}/insight/secret"
UNSIGNED = "def double(x):\n    return abs(2 * x)\n"
UNSIGNED_TOO = "def double(n):\r\n\tsize = max(n, -n)\r\n\treturn size + size  # <b>é</b>\r\n"
CRASH = "def double(x):\n    return y\n"


@pytest.fixture
def seen(term):
    term.assign()
    term.join("idle")
    work = {
        term.student: [WRONG, WRONG, UNSIGNED, RIGHT, RIGHT],
        term.join("b"): [CRASH, UNSIGNED_TOO],
        term.join("c"): [CRASH, "def double(x):\n    return x\n", WRONG],
        term.instructor: [UNSIGNED, RIGHT],
    }
    for minute, (who, code) in enumerate((who, code) for who, codes in work.items() for code in codes):
        term.at(f"2027-03-03T12:{minute:02}Z")
        ok(term.submit(code, who))
    return ok(term.instructor.get(INSIGHT))


@pytest.mark.both_databases
def test_students_are_counted_once_and_staff_not_at_all(term, seen):
    rate = {"tried": 3, "solved": 1, "attempts": 10, "solve_rate": 0.3333, "mean_attempts": 3.33}
    whole = ok(term.instructor.get(f"{API}/insight"))
    assert (
        whole["assignments"][0]["problems"]
        == [seen["rate"]]
        == [rate | {"problem": "secret", "title": "Secret doubling"}]
    )
    assert whole["students"] == seen["students"] == 4
    assert [tuple(step.values()) for step in seen["attempts"][:4]] == [(1, 0, 0), (2, 0, 1), (3, 0, 1), (4, 1, 0)]
    assert seen["mistakes"] == [{"says": "You *squared* it.", "students": 2, "unsolved": 1}]
    cases = {case.pop("name"): case for case in seen["cases"]}
    assert cases["Test 2"] == {"input": "x = -3", "expected": "-6", "students": 3, "unsolved": 2}
    assert cases["Test 1"]["unsolved"] == 1
    assert "Example 1" not in cases
    assert [(group["students"], group["code"]) for group in seen["groups"]] == [(2, UNSIGNED_TOO)]


@pytest.mark.both_databases
def test_a_named_group_is_told_to_later_learners(term, seen):
    def name(says):
        return term.instructor.post(
            f"{INSIGHT}/mistakes", json={"behaviour": seen["groups"][0]["behaviour"], "says": says}
        )

    assert "Say what" in refusal(name(" "), 422)
    after = ok(name("Keep the sign: $-2x$ # too."), 201)
    assert (after["groups"], after["outdated"], after["cases"]) == ([], 0, seen["cases"])
    assert {"says": "Keep the sign: $-2x$ # too.", "students": 2, "unsolved": 1} in after["mistakes"]
    assert (
        ok(term.submit("def double(x):\n    return 2 * (x * x) ** 0.5\n"))["mistake"] == "Keep the sign: $-2x$ # too."
    )
    assert ok(term.submit(WRONG))["mistake"] == "You *squared* it."
    assert "named already" in refusal(name("Again."), 404)


def test_results_of_other_tests_are_not_mixed_in(term, seen):
    term.add_problem("secret", SECRET.replace("  - {args: {x: 70707}}\n", ""))
    after = ok(term.instructor.get(INSIGHT))
    assert (after["outdated"], after["cases"], after["groups"], after["rate"]) == (10, [], [], seen["rate"])
    assert "judged before the tests changed" in ok(term.instructor.get("/courses/ml/insight/secret"))


def test_practice_from_before_joining_stays_private_and_a_public_problem_stays_its_authors(term, client_for):
    early = client_for("early")
    ok(term.submit(UNSIGNED + "# earlier", early, "double"))
    term.at("2027-03-03T12:00Z")
    term.assign(kind="practice", items=["double"])
    for who in (term.student, term.join("b")):
        ok(term.submit(UNSIGNED, who, "double"))
    ok(early.post("/api/v1/courses/join", json={"code": term.join_code}))
    seen = ok(term.instructor.get(f"{API}/insight/double"))
    assert (seen["rate"]["tried"], seen["groups"][0]["students"], seen["can_name"]) == (2, 2, False)
    assert ok(term.instructor.get(f"{API}/insight"))["assignments"][0]["problems"] == [seen["rate"]]
    body = {"behaviour": seen["groups"][0]["behaviour"], "says": "Keep the sign."}
    refusal(term.instructor.post(f"{API}/insight/double/mistakes", json=body), 403)
    refusal(term.instructor.get(f"{API}/insight/svm-hinge-loss"), 404)


BARE = SECRET.partition("mistakes:")[0]


@settings(max_examples=25, deadline=None, derandomize=True)
@given(
    st.sampled_from([SECRET, BARE, f"{BARE}mistakes:\n", f"mistakes: []\n{BARE}", json.dumps(parse_yaml(SECRET).data)]),
    st.text("a:#'\"\\{é-", min_size=1),
    st.text("a:# \t\n\f'\\é\u2028\x85-"),
)
def test_a_mistake_is_written_as_it_was_given(text, says, tail):
    code = f"{UNSIGNED}#{tail}.\n"
    *earlier, added = parse_problem(with_mistake(text, says, code), "secret").mistakes
    assert (tuple(earlier), added.says, added.code) == (parse_problem(text, "secret").mistakes, says, code)


def test_the_authors_comments_and_layout_are_kept():
    text = f"# Checked against the notes.\n{SECRET}"
    assert with_mistake(text, "Sign.", UNSIGNED).startswith(text)
