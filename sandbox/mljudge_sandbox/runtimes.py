"""The runtimes, and the few folders that each may read."""

import importlib.util
import sysconfig
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

# Imported in the template because solutions often do, and a child would take milliseconds over each.
_COMMON = (
    *("__future__", "bisect", "cmath", "collections.abc", "copy", "dataclasses", "functools", "heapq", "itertools"),
    *("linecache", "math", "operator", "re", "statistics", "string", "typing", "unicodedata"),
)
_NUMPY = ("numpy", "numpy.fft", "numpy.linalg", "numpy.random", "numpy.typing", "numpy.ma")
_SCIKIT_LEARN = tuple(
    f"sklearn.{name}" for name in ("datasets", "linear_model", "metrics", "model_selection", "preprocessing", "svm")
)
_PACKAGE_FOLDERS = ("site-packages", "dist-packages", "python*/site-packages", "python*/dist-packages")


@dataclass(frozen=True, slots=True)
class Runtime:
    packages: tuple[str, ...]
    preload: tuple[str, ...]
    spare_children: int = 3
    idle_exit_s: float | None = None


RUNTIMES = {
    "plain": Runtime((), _COMMON),
    "numpy": Runtime(("numpy",), _COMMON + _NUMPY),
    "scikit-learn": Runtime(
        ("numpy", "scipy", "sklearn", "joblib", "threadpoolctl", "narwhals", "cloudpickle"),
        _COMMON + _NUMPY + _SCIKIT_LEARN,
        spare_children=1,
        idle_exit_s=180,  # it is large and seldom used
    ),
}


@dataclass(frozen=True, slots=True)
class View:
    """The file system as a child sees it: `readable`, less the `hidden` folders beneath."""

    readable: list[Path]
    hidden: list[Path]
    importable: list[Path]  # folders that Python lists in order to import from them
    packages: dict[str, str]  # the file that each is imported from


def view_of(runtime: Runtime, private: Iterable[Path]) -> View:
    standard = [Path(sysconfig.get_path("stdlib")), Path(sysconfig.get_config_var("DESTSHARED") or "")]
    importable = [folder for folder in standard if folder.is_absolute() and folder.is_dir()]
    roots = {*importable, *_library_folders()}
    secrets = [path.resolve() for path in private]
    hidden = {found for root in roots for pattern in _PACKAGE_FOLDERS for found in root.glob(pattern)}
    for root in roots:
        real = root.resolve()
        hidden |= {root / path.relative_to(real) for path in secrets if real in path.parents}
    hidden = {path for path in hidden if path.is_dir() and not path.is_symlink()}

    packages = {}
    for name in runtime.packages:
        spec = importlib.util.find_spec(name)
        if spec and spec.origin:
            location = Path(spec.origin).parent if spec.submodule_search_locations else Path(spec.origin)
            packages[name] = spec.origin
            importable.append(location)
            bundled_libraries = location.parent / f"{name.replace('sklearn', 'scikit_learn')}.libs"
            roots |= {location, bundled_libraries} if bundled_libraries.is_dir() else {location}
    outermost = [path for path in hidden if not any(parent in hidden for parent in path.parents)]
    return View(sorted(roots), sorted(outermost), importable, packages)


def _library_folders() -> set[Path]:
    """Where this interpreter's own shared libraries came from, and so where its other modules will find theirs."""
    import ctypes  # noqa: F401  (maps libffi, which conda keeps in a folder of its own)

    mapped = {Path(line.split(maxsplit=5)[-1]) for line in Path("/proc/self/maps").read_text().splitlines()}
    return {path.parent for path in mapped if path.name.startswith(("libc.so", "libc-", "ld-", "libffi.so"))}
