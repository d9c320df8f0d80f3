"""Runs lesson code in the sandbox: cells, and the fits behind widgets, so that no server imports scikit-learn."""

import json
from functools import cache
from pathlib import Path
from typing import Any

from mljudge.domain.errors import Unavailable
from mljudge.domain.lesson import Cell, Widget
from mljudge.domain.problem import Limits
from mljudge.domain.report import CellResult, Verdict
from mljudge.judge import Judge


def run_cell(judge: Judge, cell: Cell, code: str) -> CellResult:
    return judge.run_cell(code, packages=cell.packages, limits=Limits(**cell.limits.model_dump()))


@cache
def fitting_code(widget: Widget) -> str:
    fits = Path(__file__).with_name("widget_fits.py").read_text(encoding="utf-8")
    call = f"{widget.widget.replace('-', '_')}(**{widget.options.model_dump()!r})"
    return f"{fits}\nimport json\nprint(json.dumps({call}))"


def fit(judge: Judge, widget: Widget) -> dict[str, Any]:
    result = judge.run_cell(fitting_code(widget), packages=("numpy", "scikit-learn"))
    if result.verdict != Verdict.ACCEPTED:
        raise Unavailable(f"This widget's models could not be fitted. {result.message}")
    figures: dict[str, Any] = json.loads(result.output)
    return figures
