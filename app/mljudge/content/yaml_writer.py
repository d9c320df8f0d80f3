"""Values as one line of YAML that the reader gives back unchanged."""

import json
import math
import re
from typing import Any

from mljudge.content.yaml_values import plain_scalar
from mljudge.domain.problem import UNSTATED, Case

_WORD = re.compile(r"[A-Za-z_][A-Za-z0-9_]*")
_MAX_DECIMAL_BITS = 10_000  # Python refuses to print much longer integers in decimal
_MAX_KEY_CHARACTERS = 200  # a longer key needs YAML's `?`


def flow(value: Any) -> str:
    """Whatever YAML lacks, such as a tuple or a set, is written with `!py`."""
    if value is None or isinstance(value, bool):
        return json.dumps(value)
    if isinstance(value, float) and not math.isfinite(value):
        return repr(value).replace("inf", ".inf").replace("nan", ".nan")
    if isinstance(value, float) or (isinstance(value, int) and value.bit_length() < _MAX_DECIMAL_BITS):
        return repr(value)
    if isinstance(value, str) and value.replace("\n", "").isprintable():
        bare = _WORD.fullmatch(value) and plain_scalar(value) == value
        return value if bare else json.dumps(value, ensure_ascii=False)
    if isinstance(value, list):
        return f"[{', '.join(map(flow, value))}]"
    if isinstance(value, dict):
        pairs = [(flow(key), flow(item)) for key, item in value.items()]
        return "{" + ", ".join(f"{'? ' * (len(key) > _MAX_KEY_CHARACTERS)}{key}: {item}" for key, item in pairs) + "}"
    return f"!py {json.dumps(hex(value) if isinstance(value, int) else ascii(value))}"


def flow_case(case: Case) -> str:
    """An item for `tests`."""
    entry: dict[str, Any] = {"script": case.script} if case.args is None else {"args": case.args}
    if case.raises:
        entry["raises"] = case.raises
    elif case.expected is not UNSTATED:
        entry["expected"] = without_tuples(case.expected)
    return f"- {flow(entry)}"


def without_tuples(value: Any) -> Any:
    """In an answer a list stands for a tuple, and is easier to read."""
    if isinstance(value, dict):
        return {key: without_tuples(item) for key, item in value.items()}
    return list(map(without_tuples, value)) if isinstance(value, list | tuple) else value
