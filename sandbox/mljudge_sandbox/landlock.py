"""Builds the Landlock ruleset that a template puts on itself."""

import os
from collections.abc import Iterator
from pathlib import Path

import py_landlock
from py_landlock import AccessFs, PathBeneathAttr, RulesetAttr, abi

from mljudge_sandbox.runtimes import View


def ruleset_for(view: View) -> int:
    """A descriptor for rules that allow reading the view and nothing else. Raises LandlockError if there is none."""
    version = py_landlock.get_abi_version()
    handled = RulesetAttr(
        abi.get_supported_fs(version), abi.get_supported_net(version), abi.get_supported_scope(version)
    )
    ruleset = py_landlock.create_ruleset(handled)
    rules = [(path, AccessFs.READ_FILE) for root in view.readable for path in _without(root, view.hidden)]
    rules += [(path, AccessFs.READ_DIR) for path in view.importable if path.is_dir()]
    for path, access in rules:
        descriptor = os.open(path, os.O_PATH)
        try:
            py_landlock.add_rule(ruleset, PathBeneathAttr(access, descriptor))
        finally:
            os.close(descriptor)
    return ruleset


def _without(path: Path, hidden: list[Path]) -> Iterator[Path]:
    """Landlock can only allow, so a folder with something hidden beneath it is allowed entry by entry."""
    beneath = [secret for secret in hidden if path in secret.parents]
    if not beneath:
        yield path
        return
    for entry in path.iterdir():
        if entry not in beneath and not entry.is_symlink():
            yield from _without(entry, beneath)
