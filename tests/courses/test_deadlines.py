from contextlib import suppress
from datetime import UTC, date, datetime
from zoneinfo import ZoneInfo

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from mljudge.content.deadlines import read_time, write_time
from mljudge.domain.errors import InvalidInput

NEW_YORK = ZoneInfo("America/New_York")
quick = settings(max_examples=100)


@pytest.mark.parametrize(
    "written",
    [
        "2027-03-14 23:59",
        "2027-03-14T23:59",
        "2027-03-14",
        date(2027, 3, 14),
        "2027/3/14 11:59pm",
        "14 March 2027, 23:59",
        "Sunday, March 14th, 2027 at 11:59 p.m.",
        "14.03.2027 23.59",
        "3/14/2027 11:59 PM EDT",
        "14-Mar-2027 23:59 America/New_York",
        "2027-03-15T03:59Z",
        "2027-03-15 05:59 UTC+2",
        datetime(2027, 3, 15, 3, 59, 59, tzinfo=UTC),
    ],
)
def test_every_spelling_of_the_day_the_clocks_change(written):
    assert read_time(written, NEW_YORK, is_end=True) == datetime(2027, 3, 15, 3, 59, 59, tzinfo=UTC)


@pytest.mark.parametrize(
    ("written", "is_end", "local"),
    [
        ("2027-03-01", False, "00:00:00"),
        ("1 March 2027 5pm", True, "17:00:59"),
        ("1 March 2027 12 noon", False, "12:00:00"),
        ("2027-03-01 17:00:00", True, "17:00:00"),
    ],
)
def test_what_is_left_out_is_filled_in(written, is_end, local):
    assert f"{read_time(written, NEW_YORK, is_end=is_end).astimezone(NEW_YORK):%F %T}" == f"2027-03-01 {local}"


@pytest.mark.parametrize(
    ("written", "cause"),
    [
        ("01/02/2027", "2 January or 1 February"),
        ("2027-03-14 02:30", "clocks skip it"),
        ("2027-11-07 01:30", "-0400 for the first, -0500 for the second"),
        ("14 March 23:59", "four-digit year"),
        ("March 2027", "a day"),
        ("2027-03-14 midnight", "either end"),
        ("Monday 14 March 2027", "is a Sunday"),
        ("2027-03-14 23:59 EST", "on EDT then"),
        ("2027-02-30", "not a date"),
        ("next week", "not a date"),
    ],
)
def test_doubtful_times_are_refused_with_the_cause(written, cause):
    with pytest.raises(InvalidInput, match=cause):
        read_time(written, NEW_YORK, is_end=True)


@quick
@given(
    st.integers(1_700_000_000, 2_000_000_000),
    st.sampled_from(["America/New_York", "Europe/Dublin", "Australia/Lord_Howe", "Asia/Kathmandu", "UTC"]),
    st.booleans(),
)
@example(int(datetime(2027, 11, 7, 6, 30, tzinfo=UTC).timestamp()), "America/New_York", True)
def test_a_written_time_reads_back_the_same(epoch_s, zone, is_end):
    moment, zone = datetime.fromtimestamp(epoch_s, UTC), ZoneInfo(zone)
    assert read_time(write_time(moment, zone, is_end=is_end), zone, is_end=is_end) == moment


@quick
@given(st.text("0123456789 :-+/.TZapm", max_size=12))
def test_any_text_gives_a_time_or_a_message(tail):
    with suppress(InvalidInput):
        assert read_time(f"2027-03-14 {tail}", NEW_YORK, is_end=True).tzinfo is UTC
