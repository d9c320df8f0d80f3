"""Writes a checker from assertions that do not name one right answer."""

from collections import defaultdict

from mljudge.authoring.importers import names
from mljudge.authoring.scopes import free_names
from mljudge.domain.problem import Case

_CHECK = """\
def check(args, actual, expected):
    held = []
    try:
{conditions}
    except Exception:  # the assertion would have failed too
        return False
    return all(held) if held else actual == expected"""


def write_checker(conditions: list[tuple[Case, str]], helpers: str) -> str:
    """Each condition speaks of `args` and `actual`, and may use what the source `helpers` defines."""
    inputs: dict[str, list[object]] = defaultdict(list)
    for case, condition in conditions:
        inputs[condition].append({"script": f"{case.script}\n"} if case.args is None else case.args)
    lines = []
    for condition, its_inputs in inputs.items():
        if len(inputs) == 1 and "args[" in condition:  # a rule for any input, a learner's own too
            lines.append(f"held.append({condition})")
        else:
            lines += [f"if args in {its_inputs!r}:", f"    held.append({condition})"]
    check = _CHECK.format(conditions="\n".join(" " * 8 + line for line in lines))
    return names.with_imports(names.join(names.definitions(helpers, free_names(check)), check))
