"""The libraries of a runtime: loaded once in the template, and put back to a known state before every call."""

import builtins
import decimal
import importlib
import os
import random
import sys
import warnings
from collections.abc import Callable, Sequence
from importlib.machinery import ModuleSpec
from importlib.util import spec_from_file_location

RECURSION_LIMIT = 10_000
_SEED = 0


class PackageFinder:
    """Finds the runtime's named packages, in place of a site-packages on the path, and tells of any other wish."""

    def __init__(self, origins: dict[str, str]) -> None:
        self._origins = origins
        self.on_missing: Callable[[str], None] = lambda name: None

    def find_spec(self, name: str, path: Sequence[str] | None, target: object = None) -> ModuleSpec | None:
        if name in self._origins:
            return spec_from_file_location(name, self._origins[name])
        if path is None:
            self.on_missing(name)
        return None


def load(finder: PackageFinder, modules: Sequence[str]) -> None:
    sys.meta_path.append(finder)
    with warnings.catch_warnings(action="ignore"):  # joblib complains that it cannot start processes
        for name in modules:
            importlib.import_module(name)
    if numpy := sys.modules.get("numpy"):
        # BLAS maps its work buffer on first use, and exits if it cannot. Mapped here, it counts against no one.
        square = numpy.eye(256)
        numpy.linalg.solve(square @ square.copy(), square)
    if linalg := sys.modules.get("scipy.linalg"):
        linalg.solve(square + 1, linalg.blas.dgemm(1, square, square))
    builtins.exit = builtins.quit = sys.exit  # type: ignore[assignment]
    os.environ.clear()


def resetter() -> Callable[[], None]:
    numpy = sys.modules.get("numpy")
    numpy_errors = numpy.geterr() if numpy else {}
    context = decimal.DefaultContext.copy()

    def reset() -> None:
        sys.setrecursionlimit(RECURSION_LIMIT)
        random.seed(_SEED)
        decimal.setcontext(context.copy())
        if numpy:
            numpy.random.seed(_SEED)
            numpy.seterr(**numpy_errors)

    return reset
