"""Runs a stranger's Python under limits. `sandbox.py` explains how."""

from mljudge_sandbox.child import Child
from mljudge_sandbox.errors import SandboxError
from mljudge_sandbox.jobs import Call, Job
from mljudge_sandbox.outcomes import Opaque, Outcome, Raised, Returned, Stop, Stopped
from mljudge_sandbox.sandbox import Sandbox

__all__ = [
    "Call",
    "Child",
    "Job",
    "Opaque",
    "Outcome",
    "Raised",
    "Returned",
    "Sandbox",
    "SandboxError",
    "Stop",
    "Stopped",
]
