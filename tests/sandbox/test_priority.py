import os
from contextlib import closing
from itertools import count
from pathlib import Path

import pytest

from mljudge_sandbox import Call, Job
from mljudge_sandbox.child import Child

BUSY = "import time\ndef f(s):\n    end = time.process_time() + s\n    while time.process_time() < end: pass"


@pytest.mark.parametrize(("busy_s", "newcomers", "nice"), [(0.03, 1000, 0), (0.6, 0, 0), (0.6, 1000, 14)])
def test_only_a_long_job_gives_way_and_only_to_a_crowd(judge, busy_s, newcomers, nice):
    jobs_started = count(step=newcomers).__next__
    with closing(Child(judge.sandbox.template("plain"), Job(BUSY, "f"), jobs_started)) as child:
        child.run([Call.entry([busy_s])])
        assert os.getpriority(os.PRIO_PROCESS, child.pid) == max(nice, os.nice(0))
        if (autogroup := Path(f"/proc/{child.pid}/autogroup")).exists():
            assert autogroup.read_text().split()[-1] == str(nice)
