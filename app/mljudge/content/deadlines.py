"""Dates and times as an instructor writes them, in the course's time zone. What could mean two things is refused."""

import re
from datetime import UTC, datetime, timedelta, timezone, tzinfo
from zoneinfo import ZoneInfo

from dateutil import parser

from mljudge.domain.errors import InvalidInput

_EXAMPLE = "Write it like 2027-03-14 23:59."
_YEARS = range(2000, 2200)
_MAX_LENGTH = 80
_REWRITES = (
    (r"\b(?:12(?::00)?\s*)?noon\b", "12:00"),
    (r"\b([ap])\.m\.?", r"\1m"),
    (r"(?<=\s)(\d{1,2})[.h](\d\d)(?=\s*(?:[ap]m)?$)", r"\1:\2"),
    (r"\b(?:UTC|GMT)\s*(?=[+-])", ""),  # dateutil reads UTC+2 as POSIX does: two hours behind
)


def read_time(written: object, zone: ZoneInfo, *, is_end: bool) -> datetime:
    """The instant in UTC. An end includes all that it names: 23:59 lasts to 23:59:59, and a bare date all day."""
    text = " ".join(str(written).split())
    try:
        moment = _parse(text, zone, is_end)
    except (ValueError, ArithmeticError) as error:
        raise InvalidInput(f"“{text[:_MAX_LENGTH]}” is not a date and time. {_EXAMPLE}") from error
    if moment.tzinfo:
        return moment.astimezone(UTC)
    first, second = (moment.replace(tzinfo=zone, fold=fold) for fold in (0, 1))
    if first.astimezone(UTC) > second.astimezone(UTC):
        raise InvalidInput(f"“{text}” does not exist in {zone.key}: the clocks skip it. Choose another time.")
    if first.utcoffset() != second.utcoffset():
        raise InvalidInput(
            f"“{text}” happens twice in {zone.key}, as the clocks go back. "
            f"Choose another time, or add its offset: {first:%z} for the first, {second:%z} for the second."
        )
    return first.astimezone(UTC)


def write_time(moment: datetime, zone: ZoneInfo, *, is_end: bool) -> str:
    """The shortest text that `read_time` reads back as this instant."""
    local = moment.astimezone(zone)
    seconds = "" if local.second == (59 if is_end else 0) else f":{local:%S}"
    happens_twice = local.replace(fold=0).utcoffset() != local.replace(fold=1).utcoffset()
    return f"{local:%Y-%m-%d %H:%M}{seconds}" + (f" {local:%z}" if happens_twice else "")


def _parse(written: str, zone: ZoneInfo, is_end: bool) -> datetime:
    if len(written) > _MAX_LENGTH:
        raise ValueError(written)
    if re.search(r"midnight|\b24:00", written, re.IGNORECASE):
        raise InvalidInput(f"“{written}” could be either end of the day. Write 00:00 or 23:59.")
    text = written.removesuffix(zone.key).strip()
    for pattern, replacement in _REWRITES:
        text = re.sub(pattern, replacement, text, flags=re.IGNORECASE)
    names: list[str] = []

    def zone_named(name: str | None, offset_s: int | None) -> tzinfo | None:
        if offset_s is not None:
            return timezone(timedelta(seconds=offset_s))
        names.extend([name] if name else [])
        return None

    def parse(default: datetime, day_first: bool = False) -> datetime:
        return parser.parse(text, default=default.replace(tzinfo=None), dayfirst=day_first, tzinfos=zone_named)

    # What the text leaves out comes from the default, so two defaults show what it states.
    early, late = datetime(2000, 1, 1, tzinfo=UTC), datetime(2004, 3, 3, 23, 59, 59, tzinfo=UTC)
    moment, latest = parse(early), parse(late)
    if moment.date() != latest.date() or not re.search(r"\d{4}", text) or moment.year not in _YEARS:
        raise InvalidInput(f"“{written}” needs a day, a month and a four-digit year. {_EXAMPLE}")
    if not re.match(r"\D*\d{4}", text) and (other := parse(early, day_first=True)) != moment:
        raise InvalidInput(f"“{written}” could be {moment.day} {moment:%B} or {other.day} {other:%B}. {_EXAMPLE}")
    weekday = re.search(r"\b(mon|tue|wed|thu|fri|sat|sun)", text, re.IGNORECASE)
    if weekday and weekday[1].title() != f"{moment:%a}":
        raise InvalidInput(f"“{written}” names the wrong day: {moment.day} {moment:%B %Y} is a {moment:%A}.")
    if is_end:  # "5pm" is 17:00, not 17:59
        moment = latest if moment.hour != latest.hour else moment.replace(second=latest.second)
    if names and names[0] != (in_force := moment.replace(tzinfo=zone).tzname()):
        raise InvalidInput(f"“{written}” names {names[0]}, but {zone.key} is on {in_force} then. Leave the zone out.")
    return moment.replace(microsecond=0)
