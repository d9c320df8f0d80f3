import os
from pathlib import Path

import pytest

from mljudge_sandbox import Call, Job

BUSY = "import time\ndef f(s):\n    end = time.process_time() + s\n    while time.process_time() < end: pass"


@pytest.mark.parametrize(("busy_s", "nice"), [(0, 0), (0.6, 14)])
def test_only_a_long_job_gives_way(judge, busy_s, nice):
    with judge.sandbox.start("plain", Job(BUSY, "f")) as child:
        child.run([Call.entry([busy_s])])
        assert os.getpriority(os.PRIO_PROCESS, child.pid) == max(nice, os.nice(0))
        if (autogroup := Path(f"/proc/{child.pid}/autogroup")).exists():
            assert autogroup.read_text().split()[-1] == str(nice)
