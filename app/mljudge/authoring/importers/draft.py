"""A problem on its way in from another collection, and the YAML that it becomes."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from ruamel.yaml.reader import Reader

from mljudge.content.yaml_writer import flow, flow_case, without_tuples
from mljudge.domain.problem import UNSTATED, Case, Comparison, Limits
from mljudge_sandbox import Sandbox

_WIDTH = 120
_NOT_IN_A_BLOCK = re.compile(r"[\r\x85\u2028\u2029\ufeff]")  # YAML takes these for line ends, or for a new file


class SetAside(Exception):
    """This problem cannot be imported. The text gives the cause."""


@dataclass(slots=True, kw_only=True)
class Draft:
    credit: str
    title: str
    topic: str
    statement: str
    starter: str
    entry: str
    solution: str
    cases: list[Case]
    compare: Comparison
    examples: int = 1  # how many of the cases are shown
    difficulty: str = "medium"
    packages: list[str] = field(default_factory=list)
    limits: Limits = field(default_factory=Limits)
    bonus: int | None = None
    notes: list[str] = field(default_factory=list)  # what was changed, for whoever imports it


@dataclass(frozen=True, slots=True)
class Task:
    """One problem of a source. `convert` raises SetAside, and can be sent to another process."""

    name: str
    slug: str
    convert: Callable[[Sandbox], Draft]


def one_line(text: str) -> str:
    """Safe in a comment, and on a terminal."""
    return " ".join("".join(character if character.isprintable() else " " for character in text).split())


def to_yaml(draft: Draft) -> str:
    lines = [f"# {one_line(remark)}" for remark in (draft.credit, *draft.notes)]
    lines += [f"{key}: {flow(getattr(draft, key))}" for key in ("title", "topic", "difficulty", "packages")]
    if draft.bonus is not None:
        lines.append(f"bonus: {draft.bonus}")
    lines += _changed("limits", draft.limits, Limits()) + _changed("compare", draft.compare, Comparison())
    lines += [_text("statement", draft.statement), f"entry: {flow(draft.entry)}"]
    lines += [_text("starter", draft.starter), _text("solution", draft.solution)]
    for key, cases in (("examples", draft.cases[: draft.examples]), ("tests", draft.cases[draft.examples :])):
        if cases:
            lines += [f"{key}:", *(_indented(_case(case)) for case in cases)]
    return "\n".join(lines) + "\n"


def _changed(key: str, value: Limits | Comparison, default: Limits | Comparison) -> list[str]:
    settings: dict[str, Any] = {name: getattr(value, name) for name in value.__slots__}
    lines = [
        _indented(_text(name, setting) if isinstance(setting, str) else f"{name}: {flow(setting)}")
        for name, setting in settings.items()
        if setting != getattr(default, name)
    ]
    return [f"{key}:", *lines] if lines else []


def _indented(text: str) -> str:
    return re.sub(r"(?m)^(?=.)", "  ", text)


def _text(key: str, text: str) -> str:
    text = text.rstrip().lstrip("\n")
    if Reader.NON_PRINTABLE.search(text) or _NOT_IN_A_BLOCK.search(text):
        return f"{key}: {flow(text)}"
    return f"{key}: |{'2' * text[:1].isspace()}\n{_indented(text)}"


def _case(case: Case) -> str:
    line = flow_case(case)
    if case.args is not None and len(line) < _WIDTH:
        return line
    keys = [_text("script", case.script) if case.script else f"args: {flow(case.args)}"]
    if case.expected is not UNSTATED:
        keys.append(f"expected: {flow(without_tuples(case.expected))}")
    return "-" + _indented("\n".join(keys))[1:]
