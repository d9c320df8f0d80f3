"""The peer: bubblewrap and prlimit around a fresh interpreter, which runs all the cases and prints the values.

It is given every advantage: no `site` module, arguments encoded beforehand, and no comparison of answers.
"""

import compileall
import marshal
import subprocess
import sys
import sysconfig
from collections.abc import Sequence
from pathlib import Path

from benchmarks.timing import Action
from mljudge.domain.problem import Case, Problem

_RUNNER = """
import marshal, sys
sys.path.append(sys.argv[1])
source, entry, calls = marshal.loads(sys.stdin.buffer.read())
names = {"__name__": "__main__"}
exec(source, names)
for call, raises in calls:
    try:
        print(repr(exec(call, dict(names)) if isinstance(call, str) else names[entry](*call[0], **call[1])))
    except Exception:
        if not raises:
            raise
"""
_PACKAGES = sysconfig.get_path("purelib")
_READABLE = {"/usr", "/lib", "/lib64", sys.base_prefix, _PACKAGES}
_COMMAND = [
    *("prlimit", "--as=1000000000", "--cpu=10", "--fsize=0", "--nofile=64"),
    *("bwrap", "--unshare-all", "--die-with-parent", "--new-session", "--clearenv"),
    *("--setenv", "OPENBLAS_NUM_THREADS", "1"),
    *(part for folder in sorted(_READABLE) for part in ("--ro-bind-try", folder, folder)),
    *(str(Path(sys.executable).resolve()), "-ISB", "-c", _RUNNER, _PACKAGES),
]

# Some installers leave this undone, and the peer would then compile NumPy on every run.
compileall.compile_dir(Path(_PACKAGES, "numpy"), quiet=2)


def peer(problem: Problem, cases: Sequence[Case], source: str) -> Action:
    calls = [(case.script or problem.signature.bind(case.args or []), bool(case.raises)) for case in cases]
    job = marshal.dumps((source, problem.signature.name, calls), 2)
    return lambda: subprocess.run(_COMMAND, input=job, stdout=subprocess.PIPE, check=True)
