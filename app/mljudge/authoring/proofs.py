"""Runs all of a problem's code in the sandbox, and says where it does not do what the file claims."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import combinations
from typing import Literal

from mljudge.authoring.fairness import script_faults, signature_faults
from mljudge.authoring.mutation import add_case, mutation_faults
from mljudge.authoring.witnesses import Bench
from mljudge.content.signatures import parse_code
from mljudge.content.yaml_reader import Document
from mljudge.content.yaml_values import KeyPath
from mljudge.content.yaml_writer import flow_case
from mljudge.domain.errors import BrokenProblem, Diagnostic
from mljudge.domain.problem import UNSTATED, Case, Problem
from mljudge.judge.display import show, show_expected
from mljudge.judge.execution import Execution, calls_for, execute, failure_detail
from mljudge.judge.generation import generate_cases, is_plain
from mljudge.judge.grading import PASSED, alike, grade
from mljudge.judge.suite import GENERATED_SIZES, Suite
from mljudge_sandbox import Outcome, Raised, Returned, Sandbox, Stopped

HEADROOM = 3  # a learner's right answer may be this many times slower or larger than the solution
_BRIEF = 200
_CODE_PATHS = {"checker": ("compare", "checker")}
_TYPOS = ("NameError", "UnboundLocalError")


class Proof:
    """A faulty part is reported and then set aside, so that one run finds the faults of all the other parts too."""

    def __init__(self, sandbox: Sandbox, document: Document, problem: Problem) -> None:
        self._sandbox = sandbox
        self._document = document
        self._problem = problem
        self._cases_hold = True
        self.faults: list[Diagnostic] = []
        self.gaps: list[Diagnostic] = []  # what the mutants found

    def run(self, mutate: bool) -> None:
        try:
            self._prove(mutate)
        except BrokenProblem as error:
            self._broken(error)

    def _prove(self, mutate: bool) -> None:
        problem = self._problem
        starter = self._parses(("starter",), "The starter", problem.starter)
        if not self._parses(("numpy_solution",), "The NumPy solution", problem.numpy_solution):
            self._problem = replace(self._problem, numpy_solution=None)
        self._prove_generator()
        checker = self._parses(_CODE_PATHS["checker"], "The checker", problem.compare.checker)
        if not (self._parses(("solution",), "The solution", problem.solution) and checker and self._prove_written()):
            return
        suite = Suite(self._sandbox, self._problem)
        run = self._prove_solution(suite)
        if starter:
            self._prove_starter(suite)
            self._prove_fair(suite)
        self._prove_numpy_solution(suite)
        bench = Bench(self._sandbox, suite, run.runtime, run.cpu_ms)
        self._prove_mistakes(suite, bench)
        if mutate and self._cases_hold:
            self.gaps += mutation_faults(self._document, self._problem, bench)
        if fault := bench.checker_fault:
            message = (
                f"The checker fails on a wrong answer ({fault.detail}), which a learner would see as `judge_error`."
            )
            mend = "Return False or a sentence for such an answer."
            self._report(_CODE_PATHS["checker"], message, mend, self._line_of(fault), severity="warning")
        _ = suite.pool  # the generator must also give the small inputs that learners are shown

    def _report(
        self,
        path: KeyPath,
        message: str,
        mend: str,
        line: int | None = None,
        severity: Literal["error", "warning"] = "error",
    ) -> None:
        self.faults.append(self._document.diagnostic(path, message, mend, inner=line, severity=severity))

    def _line_of(self, error: BrokenProblem) -> int | None:
        """None if it is in the driver that follows the author's code."""
        code = getattr(self._problem.compare if error.key == "checker" else self._problem, error.key) or ""
        return error.line if error.line and error.line <= len(code.splitlines()) else None

    def _broken(self, error: BrokenProblem) -> None:
        mend = {
            "generate": "`def generate(rng, size)` must return legal arguments for every size from 1 to 12.",
            "checker": "`def check(args, actual, expected)` must return True, False or a sentence.",
        }.get(error.key, "Mend the solution, or keep the generator from making that input.")
        path = _CODE_PATHS.get(error.key, (error.key,))
        self._report(path, f"`{error.key}` fails: {error.detail.rstrip('.')}.", mend, self._line_of(error))

    def _parses(self, path: KeyPath, name: str, code: str | None) -> bool:
        try:
            parse_code(code or "")
        except SyntaxError as error:
            mend = "An empty function needs `...` as its body." if "indented block" in error.msg else "Correct it."
            self._report(path, f"{name} is not valid Python: {error.msg}.", mend, error.lineno)
            return False
        return True

    def _run(self, code: str, cases: Sequence[Case]) -> Execution:
        return execute(self._sandbox, self._problem, code, calls_for(self._problem, cases))

    def _failures(self, cases: Sequence[Case], outcomes: Sequence[Outcome]) -> Iterator[tuple[int, str]]:
        for index, result in enumerate(grade(self._sandbox, self._problem, cases, outcomes)):
            if result != PASSED:
                outcome = outcomes[index]
                yield index, f"{failure_detail(outcome)[1]}." if isinstance(outcome, Raised) else result.message or ""

    def _case_path(self, index: int) -> KeyPath:
        examples = len(self._problem.examples)
        return ("examples", index) if index < examples else ("tests", index - examples)

    def _prove_generator(self) -> None:
        problem = self._problem
        try:
            if self._parses(("generate",), "The generator", problem.generate):
                first, second = (generate_cases(self._sandbox, problem, GENERATED_SIZES, "hidden") for _ in range(2))
                if calls_for(problem, first) == calls_for(problem, second):
                    return
                self._report(("generate",), "The generator gives other inputs each time.", "Draw only from `rng`.")
        except BrokenProblem as error:
            self._broken(error)
        self._problem, self._cases_hold = replace(problem, generate=None), False

    def _prove_written(self) -> bool:
        """False if the solution is too broken to go on. A case that it fails takes the solution's word from here on."""
        problem = self._problem
        cases = [*problem.examples, *problem.tests]
        outcomes = self._run(problem.solution, cases).outcomes
        for index, outcome in enumerate(outcomes):
            if isinstance(outcome, Raised) and not outcome.kinds:
                message = f"The solution cannot be loaded: {failure_detail(outcome)[1].rstrip('.')}."
                mend = f"It must define `{problem.signature.name}`, and import only what `packages` allows."
                self._report(("solution",), message, mend, outcome.line)
                return False
            if isinstance(outcome, Stopped) or (isinstance(outcome, Returned) and not is_plain(outcome.value)):
                why = f"It returns {show(outcome.value, _BRIEF)}." if isinstance(outcome, Returned) else None
                why = why or next(self._failures([cases[index]], [outcome]))[1]
                mend = "It must return plain data, well inside `limits`."
                self._report(self._case_path(index), f"The solution gives no answer on this case. {why}", mend)
                return False
            if isinstance(outcome, Returned) and cases[index].expected is UNSTATED and not cases[index].raises:
                cases[index] = replace(cases[index], expected=outcome.value)
        for index, why in list(self._failures(cases, outcomes)):
            cases[index] = self._report_failed_case(index, cases[index], outcomes[index], why)
        examples = len(problem.examples)
        self._problem = replace(problem, examples=tuple(cases[:examples]), tests=tuple(cases[examples:]))
        return True

    def _report_failed_case(self, index: int, case: Case, outcome: Outcome, why: str) -> Case:
        self._cases_hold = False
        if isinstance(outcome, Raised):
            at = f" at line {self._document.line('solution', inner=outcome.line)}" if outcome.line else ""
            message = f"The solution fails{at} on this case: {why}"
            mend = f"Mend the solution or the case. If that is intended, write `raises: {outcome.name}`."
            mended = replace(case, expected=UNSTATED, raises=outcome.name)
        else:
            mended = replace(case, expected=getattr(outcome, "value", None), raises=None)
            got, wanted = show(mended.expected, _BRIEF), show_expected(case)[:_BRIEF]
            message = f"The solution gives `{got}` on this case, which expects `{wanted}`."
            if self._problem.compare.checker or len(got) > 40:
                message += f" {why.replace('your code', 'it')}"
            mend = "Mend the solution or the case."
            if any(word in wanted for word in ("'None'", "'inf'", "'-inf'", "'nan'", "'(")):
                mend = 'YAML writes null, .inf and .nan, and a tuple as a list or as !py "(1, 2)".'
            elif wanted == repr(got):
                mend = "Remove the quotes, which make it text."
        self._report(self._case_path(index), message, mend)
        return mended

    def _prove_solution(self, suite: Suite) -> Execution:
        problem, limits = self._problem, self._problem.limits
        run = self._run(problem.solution, suite.cases)
        again = self._run(problem.solution, suite.cases[::-1])
        if any(isinstance(outcome, Stopped) for outcome in run.outcomes + again.outcomes):
            self._report(("solution",), "The solution does not finish within its limits.", "Raise `limits`.")
            self._cases_hold = False
        elif not alike(problem, run.outcomes, again.outcomes[::-1]):
            mend = "Do not let it depend on the clock, on the system's randomness or on an earlier call."
            self._report(("solution",), "The solution gives other answers when it is run again.", mend)
            self._cases_hold = False
        elif self._cases_hold and (failure := next(self._failures(suite.cases, run.outcomes), None)):
            message = f"The solution's own answer is refused on {suite.label(failure[0])}: {failure[1]}"
            self._report(_CODE_PATHS["checker"], message, "Mend the checker, the generator or the solution.")
            self._cases_hold = False
        seconds, memory_mb = min(run.cpu_ms, again.cpu_ms) / 1000, min(run.memory_mb, again.memory_mb)
        for key, used, limit in (("seconds", seconds, limits.seconds), ("memory_mb", memory_mb, limits.memory_mb)):
            if used * HEADROOM > limit:
                message = f"The solution uses {used:.3g} of its {limit:g} `{key}`, which leaves learners too little."
                mend = f"Use smaller cases, or set `limits: {{{key}: {int(used * HEADROOM * 1.5) + 1}}}`."
                self._report(("limits",) if "limits" in self._document.data else ("solution",), message, mend)
        if self._needs_more(run):
            self._report(("packages",), "The solution needs NumPy, which learners may not use.", "Allow `numpy`.")
        elif problem.bonus and run.runtime != "plain":
            message = "Nothing shows that the bonus can be earned: the solution is not plain Python."
            self._report(("bonus",), message, "Write `solution` without packages, or set `bonus: 0`.")
        return run

    def _needs_more(self, run: Execution) -> bool:
        """Than the packages that learners may use."""
        return run.runtime not in ("plain", *self._problem.packages)

    def _prove_fair(self, suite: Suite) -> None:
        for fault in signature_faults(self._problem):
            self._report(("solution",), *fault)
        for index, fault in script_faults(self._problem, suite.cases):
            self._report(self._case_path(index) if index < suite.written else ("generate",), *fault)

    def _prove_starter(self, suite: Suite) -> None:
        run = self._run(self._problem.starter, suite.cases)
        first = run.outcomes[0]
        if isinstance(first, Raised) and not first.kinds:
            message = f"The starter cannot be loaded: {failure_detail(first)[1].rstrip('.')}."
            self._report(("starter",), message, "Import what it uses, including the names in its types.", first.line)
        elif self._needs_more(run):
            self._report(("starter",), "The starter imports NumPy, which `packages` forbids.", "Remove the import.")
        elif not any(self._failures(suite.cases, run.outcomes)):
            self._report(("starter",), "The starter already passes every case.", "Replace its body with `...`.")

    def _prove_numpy_solution(self, suite: Suite) -> None:
        if not self._problem.numpy_solution:
            return
        outcomes = self._run(self._problem.numpy_solution, suite.cases).outcomes
        if failure := next(self._failures(suite.cases, outcomes), None):
            index, why = failure
            case = f"\n  {flow_case(suite.cases[index])[:1000]}" if index >= suite.written else ""
            message = f"The NumPy solution disagrees on {suite.label(index)}. {why}"
            mend = f"Mend one of the two, or avoid inputs on which rounding decides.{case}"
            self._report(("numpy_solution",), message, mend, getattr(outcomes[index], "line", None))
            self._problem = replace(self._problem, numpy_solution=None)

    def _prove_mistakes(self, suite: Suite, bench: Bench) -> None:
        caught = []
        runs = zip(self._problem.mistakes, suite.mistake_outcomes, suite.mistake_failures, strict=True)
        for mistake, outcomes, failed in runs:
            path = self._mistake_path(mistake.says)
            crash = next((o for o in outcomes if isinstance(o, Raised) and (not o.kinds or o.name in _TYPOS)), None)
            if crash and not any(isinstance(outcome, Returned) for outcome in outcomes):
                message = f"This mistake's code does not run: {failure_detail(crash)[1].rstrip('.')}."
                self._report(path, message, "It should be working code that gives wrong answers.")
            elif any(isinstance(outcome, Stopped) for outcome in outcomes):
                message = "This mistake runs into a limit, so learners will never be shown its sentence."
                self._report(path, message, "Make it give a wrong answer, or remove it.", severity="warning")
            elif any(self._failures(suite.cases, outcomes)):
                caught.append((path, failed))
            else:
                witness = bench.witness(mistake.code)
                mend = add_case(witness) if witness else "Add a case that it gets wrong, or remove it."
                self._report(path, "This mistake is not caught: it passes every case.", mend)
        for (first, ours), (second, theirs) in combinations(caught, 2):
            if alike(self._problem, ours, theirs):
                message = f"This mistake cannot be told from the one on line {self._document.line(*first)}."
                self._report(second, message, "Add a case on which the two differ, or merge them.")

    def _mistake_path(self, says: str) -> KeyPath:
        """By its sentence, since malformed mistakes before it have been left out."""
        sentences = [str(entry["says"]).strip() for entry in self._document.data["mistakes"]]
        return ("mistakes", sentences.index(says)) if says in sentences else ("mistakes",)
