"""An assignment's file, and the deadlines that it gives. No database."""

from datetime import datetime
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mljudge.content.assignments import read_assignment, write_assignment
from mljudge.content.yaml_reader import parse_yaml
from mljudge.domain.assignment import Extension, has_passed
from mljudge.domain.errors import InvalidContent

ZONE = ZoneInfo("America/New_York")
BASE = "title: Homework 1\nopens: 2027-03-01\ndue: 2027-03-14 23:59\nitems: [first, {lesson: descent, weight: 3}]\n"
LATE = "late: [{days: 1, credit: 80%}, {days: 2, hours: 12, credit: 0.5}]\n"
at = datetime.fromisoformat


def read(text):
    return read_assignment(parse_yaml(text), ZONE)


@pytest.mark.parametrize(
    ("received", "share", "late"),
    [
        ("2027-03-15T03:30Z", 1, False),
        ("2027-03-15T03:59:59.999Z", 1, False),
        ("2027-03-15T04:00Z", 0.8, True),
        ("2027-03-15T04:30Z", 0.8, True),
        ("2027-03-16T04:00Z", 0.5, True),
        ("2027-03-17T15:59Z", 0.5, True),
        ("2027-03-17T16:00Z", 0, True),
    ],
)
def test_lateness_on_the_day_the_clocks_change(received, share, late):
    terms = read(BASE + LATE).terms(ZONE)
    assert (terms.share_at(at(received)), has_passed(terms.due, at(received))) == (share, late)


def test_a_late_day_ends_at_the_same_time_on_the_clock_though_it_has_23_hours():
    terms = read(BASE.replace("03-14", "03-13") + "late: {days: 1, credit: 50}").terms(ZONE)
    assert (terms.due, terms.closes) == (at("2027-03-14T04:59:59Z"), at("2027-03-15T03:59:59Z"))


def test_an_extension_moves_the_late_steps_and_adds_attempts():
    terms = read(BASE + LATE + "attempts: 1").terms(ZONE, Extension(at("2027-03-20T03:59:59Z"), 2))
    assert (terms.share_at(at("2027-03-20T12:00Z")), terms.attempts) == (0.8, 3)


def test_weights_share_the_points():
    assignment = read(BASE + "points: 20")
    assert [assignment.worth(item) for item in assignment.items] == [5, 15]


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        (BASE + "atempts: 3", 5, "Did you mean `attempts`"),
        (BASE + "attempts: 0", 5, "greater than or equal to 1"),
        (BASE + "points: .nan", 5, "`points`"),
        (BASE + "late: {credit: 50%}", 5, "must end after the due time"),
        (BASE + "late: [{days: 1, credit: 50%}, {days: 2, credit: 60%}]", 5, "more credit"),
        (BASE + "kind: practice\nattempts: 3", 6, "open to any guest"),
        (BASE.replace("03-01", "04-01"), 3, "due before it opens"),
        (BASE.replace("23:59", "02:30"), 3, "clocks skip it"),
        (BASE.replace("[first", "[first, first"), 4, "listed twice"),
        (BASE.replace("[first", "[{weight: 2}"), 4, "either `problem` or `lesson`"),
    ],
)
def test_a_fault_names_its_line_and_cause(text, line, cause):
    with pytest.raises(InvalidContent, match=cause) as caught:
        read(text)
    assert [fault.line for fault in caught.value.diagnostics] == [line]


@settings(max_examples=60)
@given(st.text(st.characters(codec="utf-8", min_codepoint=1), max_size=20), st.floats(0.01, 100))
def test_written_yaml_reads_back_the_same(words, number):
    document = parse_yaml(BASE + "attempts: 3\nshow: {hints: false}")
    document.data.update(
        title=f"A{words}Z", description=f"A\n{words}Z", points=number, late={"hours": 1, "credit": f"{number}%"}
    )
    assignment = read_assignment(document, ZONE)
    assert read(write_assignment(assignment, ZONE)) == assignment
