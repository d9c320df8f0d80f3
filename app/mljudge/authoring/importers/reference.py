"""A collection's own solution: running scripts against it in the sandbox, and calling it as a case does."""

from dataclasses import dataclass
from typing import Any

from mljudge.authoring.importers.draft import SetAside
from mljudge.content.signatures import find_signature
from mljudge.domain.problem import Limits
from mljudge.judge.execution import RUNTIMES, failure_detail, job_for, run_to_completion
from mljudge_sandbox import Call, Returned, Sandbox

GENEROUS = Limits(seconds=20, memory_mb=1024)


@dataclass(frozen=True, slots=True)
class Reference:
    sandbox: Sandbox
    solution: str
    entry: str
    starter: str | None = None  # the collection's own, whose parameters may not be the solution's

    def evaluate(self, script: str, what: str) -> Any:
        """Raises SetAside."""
        job = job_for(self.solution, None, GENEROUS)
        (outcome,) = run_to_completion(self.sandbox, job, RUNTIMES, (), [Call.script(script)]).outcomes
        if not isinstance(outcome, Returned):
            raise SetAside(f"{what} fails with the reference solution: {failure_detail(outcome)[1]}")
        return outcome.value

    def named(self, positional: list[Any], keywords: dict[str, Any]) -> dict[str, Any] | None:
        """A call's arguments as a case's `args`, or None if only a script can make the call."""
        signature = find_signature(self.solution, self.solution, self.entry)
        if not signature or signature.variadic or len(positional) > len(signature.parameters):
            return None
        declared = find_signature(self.starter, self.solution, self.entry) if self.starter else signature
        if not declared or declared.parameters != signature.parameters:
            return None
        return dict(zip((parameter.name for parameter in signature.parameters), positional, strict=False)) | keywords
