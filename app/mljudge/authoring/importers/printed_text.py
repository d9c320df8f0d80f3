"""Whether values are what a text shows, be it spelled as a list, a NumPy print or `array(...)`."""

import ast
import math
import re
from contextlib import suppress
from typing import Any

from mljudge.domain.problem import Comparison
from mljudge.judge.compare import matches

_SPELLING = re.compile(r"\b(?:(?:np|numpy)\.\w+|array|matrix|tensor)(?=\()|(?<=,)\s*(?:dtype=[^)]*|shape=\([^)]*\))")
_TOKEN = re.compile(r"(?P<number>[-+]?(?:(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?|inf\b|nan\b))|(?:np\.)?[^\W\d]\w*")
_DECIMALS = re.compile(r"\.(\d+)(?![\de])")
_USUAL_DECIMALS = 4
_TRUTH = {"true": 1.0, "false": 0.0, "np.true_": 1.0, "np.false_": 0.0}


def agreement(value: Any, text: str) -> Comparison | None:
    """The tolerance within which `text` shows `value`: the default, or else that of its digits. None if neither."""
    decimals = max(map(len, _DECIMALS.findall(text)), default=0)
    if decimals < 2:  # 0.5 or 3 is far more often a number with its zeros left off than a coarsely rounded one
        decimals = _USUAL_DECIMALS
    # From the fourth place on, the last digit of a rounded result varies between machines.
    tolerances = [Comparison(), Comparison(atol=float(f"{1.1 if decimals > 3 else 0.51}e-{decimals}"))]
    mine, theirs = _tokens(_spelled(value)), _tokens(text)
    for tolerance in tolerances:
        if matches(mine, theirs, tolerance):
            return tolerance
        with suppress(ValueError, SyntaxError, TypeError, MemoryError, RecursionError):
            if matches(
                value, ast.literal_eval(_SPELLING.sub("", text).strip()), tolerance
            ):  # sets and dicts have no order
                return tolerance
    return None


def _spelled(value: Any) -> str:
    if isinstance(value, dict):
        return _spelled(list(value.items()))
    return " ".join(map(_spelled, value)) if isinstance(value, list | tuple | set) else str(value)


def _tokens(text: str) -> list[float | str]:
    """Its numbers and words, in order."""
    found = _TOKEN.finditer(_SPELLING.sub(" ", text.replace("\\n", " ")).lower())
    return [_number(token[0]) if token["number"] else _TRUTH.get(token[0], token[0]) for token in found]


def _number(text: str) -> float | str:
    """Digits beyond the range of floats stay as they are, so that they do not all become one infinity."""
    return text if math.isinf(float(text)) and "inf" not in text else float(text)
