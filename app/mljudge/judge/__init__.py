"""Problem + source -> report. No database, no HTTP."""

from mljudge.judge.judge import Judge, open_judge

__all__ = ["Judge", "open_judge"]
