"""A learner's file on its way in, and its verdict on the way out, for the commands that judge one."""

import json
import textwrap
import tokenize
from pathlib import Path
from typing import Any

import typer

from mljudge.domain.errors import InvalidInput
from mljudge.domain.report import MAX_SOURCE_BYTES, Verdict

_EXIT_CODES = {Verdict.ACCEPTED: 0, Verdict.JUDGE_ERROR: 2}


def read_solution(path: Path) -> str:
    """Decoded as Python would, and cut just past the limit, so that the judge refuses it without a long read."""
    try:
        with tokenize.open(path) as file:
            return file.read(MAX_SOURCE_BYTES + 1)
    except (SyntaxError, LookupError, UnicodeError) as error:
        raise InvalidInput(f"{path} is not UTF-8 text. Save it as UTF-8.") from error


def print_submission(submission: dict[str, Any], as_json: bool) -> int:
    """Returns the exit code."""
    verdict = Verdict(submission["verdict"])
    if as_json:
        print(json.dumps(submission))
    else:
        heading = f"{verdict.replace('_', ' ').capitalize()}: {submission['passed']} of {submission['total']} passed"
        typer.secho(heading, fg="green" if verdict == Verdict.ACCEPTED else "red", bold=True)
        print("\n".join(_details(submission)))
    return _EXIT_CODES.get(verdict, 1)


def _details(submission: dict[str, Any]) -> list[str]:
    lines = [submission[key] for key in ("message", "mistake", "bonus_note") if submission[key]]
    if submission["points_awarded"] or submission["bonus_awarded"]:
        bonus = f", +{submission['bonus_awarded']} for plain Python" if submission["bonus_awarded"] else ""
        lines.append(f"+{submission['points_awarded']} points{bonus}")
    failed = [case for case in submission["cases"] if not case["hidden"] and case["verdict"] != Verdict.ACCEPTED]
    if case := submission["counterexample"] or next(iter(failed), None):
        lines += ["", case.get("name", "A small input on which it is wrong")]
        for key in ("input", "expected", "got", "output", "traceback"):
            if case.get(key):
                lines += [f"  {key}:", textwrap.indent(case[key].rstrip(), "    ")]
    return lines
