"""A test made of `assert` statements becomes cases.

The test runs once in the sandbox, with each assertion replaced by a record of its input and of the answer that it
demands. So loops unroll, and computed inputs and answers become values. A case gets the input alone. If any assertion
is not an equality, all become a checker. Whatever fits neither sets the problem aside.
"""

import ast
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from mljudge.authoring.importers import names
from mljudge.authoring.importers.checkers import write_checker
from mljudge.authoring.importers.comparisons import Equality, conjuncts, equality, loosest
from mljudge.authoring.importers.draft import SetAside
from mljudge.authoring.importers.reference import Reference
from mljudge.authoring.scopes import bound_names, free_names
from mljudge.domain.problem import Case, Comparison
from mljudge.judge.generation import is_plain

# Solutions and tests reuse the names of built-ins freely, so this reaches them by way of their module.
_RECORDER = """
import builtins as _b, copy as _copy
_records = []
def _is_data(value):
    kind = _b.type(value).__name__
    if kind in ("list", "tuple", "set", "dict"):
        return _b.all(_b.map(_is_data, value.items() if kind == "dict" else value))
    return kind in ("int", "float", "complex", "bool", "str", "bytes", "NoneType")
def _data(**values):
    return {name: _copy.deepcopy(value) for name, value in values.items() if _is_data(value)}
def _answer(value):
    return _copy.deepcopy(value) if _is_data(value) else value, None if _is_data(value) else _b.repr(value)
"""


class Converted(NamedTuple):
    cases: list[Case]
    compare: Comparison


@dataclass(frozen=True, slots=True)
class _Claim:
    """One condition of one assertion."""

    condition: ast.expr
    observed: ast.expr  # what the learner's sandbox evaluates
    equal: Equality | None = None
    truth: bool | None = None  # of `assert f(x)` and `assert not f(x)`


def convert_assertions(reference: Reference, test: ast.Module, candidate: str) -> Converted:
    """`candidate` is the test's name for the function under test. Raises SetAside."""
    return _Test(reference, test, candidate).convert()


class _Test:
    def __init__(self, reference: Reference, test: ast.Module, candidate: str) -> None:
        self._reference = reference
        self._candidate = candidate
        self._test = self._inlined(test)
        setup = [s for s in self._test.body if not any(isinstance(node, ast.Assert) for node in ast.walk(s))]
        self._setup = names.join(*map(ast.unparse, setup))
        self._variables = bound_names(ast.unparse(self._test))
        claims = [self._claim(part) for node in ast.walk(self._test) for part in self._conditions(node)]
        self._by_checker = any(claim.equal is None and claim.truth is None for claim in claims)
        self._claims: list[_Claim] = []  # in the order of the numbers in the records

    def convert(self) -> Converted:
        traced = names.rewritten(self._test, self._recording)
        script = self._with_imports(ast.unparse(traced))
        preamble = f"{_RECORDER}{self._candidate} = {self._reference.entry}"
        records = self._reference.evaluate(f"{preamble}\n{script}\n_records", "The test")
        if not records:
            raise SetAside("The test asserts nothing of the function.")
        if unreached := set(range(len(self._claims))) - {record[0] for record in records}:
            raise SetAside(f"The test never reaches `{ast.unparse(self._claims[min(unreached)].condition)}`.")
        made = [self._case(self._claims[index], *rest) for index, *rest in records]
        cases = list({repr(case): case for case, _ in made}.values())
        if not self._by_checker:
            return Converted(cases, loosest(claim.equal for claim in self._claims if claim.equal))
        helpers = names.join(self._reference.solution, self._setup)
        return Converted(cases, Comparison(checker=write_checker(made, helpers)))

    def _is_call(self, node: ast.AST) -> bool:
        return isinstance(node, ast.Call) and isinstance(node.func, ast.Name) and node.func.id == self._candidate

    def _is_tested(self, node: ast.AST) -> bool:
        return names.mentions(node, [self._candidate])

    def _inlined(self, test: ast.Module) -> ast.Module:
        """`y = f(x)` and then `assert y > 0` become `assert f(x) > 0`."""
        results: dict[str, str] = {}

        def inline(node: ast.AST) -> ast.AST | None:
            match node:
                case ast.Assign([ast.Name(name)], value) if self._is_tested(value) or names.mentions(value, results):
                    results[name] = ast.unparse(names.substituted(value, results))
                    return ast.Pass()
                case ast.Assert(condition):
                    return ast.Assert(names.substituted(condition, results), None)
                case ast.Name(name) if name == self._candidate or name in results:
                    raise SetAside(f"The test uses `{name}` outside an assertion, on line {node.lineno}.")
            return None

        return names.rewritten(test, inline)

    def _conditions(self, node: ast.AST) -> Iterator[ast.expr]:
        """`assert True` holds of any code, so it alone has no case."""
        if isinstance(node, ast.Assert):
            yield from (part for part in conjuncts(node.test) if not (isinstance(part, ast.Constant) and part.value))

    def _claim(self, condition: ast.expr) -> _Claim:
        if not self._is_tested(condition):
            raise SetAside(f"`assert {ast.unparse(condition)}` does not call `{self._candidate}`.")
        if equal := equality(condition, self._is_tested):
            return _Claim(condition, equal.observed, equal)
        match condition:
            case ast.UnaryOp(ast.Not(), call) if self._is_call(call):
                return _Claim(condition, call, truth=False)
        return _Claim(condition, condition, truth=True if self._is_call(condition) else None)

    def _for_checker(self, condition: ast.expr) -> _Claim:
        """The calls are observed, and the condition speaks of them as `actual`."""
        calls: dict[str, int] = {}

        def take(node: ast.AST) -> ast.expr | None:
            if not self._is_call(node):
                return None
            return names.expression(f"actual[{calls.setdefault(ast.unparse(node), len(calls))}]")

        text = ast.unparse(names.rewritten(condition, take))
        observed = ", ".join(calls)
        if len(calls) == 1:
            text = text.replace("actual[0]", "actual")
        return _Claim(names.expression(text), names.expression(observed))

    def _recording(self, node: ast.AST) -> list[ast.stmt] | None:
        if not isinstance(node, ast.Assert):
            return None
        statements = ["pass"]
        for condition in self._conditions(node):
            claim = self._for_checker(condition) if self._by_checker else self._claim(condition)
            call = ""
            if isinstance(claim.observed, ast.Call) and self._is_call(claim.observed):
                call = f"call=(lambda *a, **k: [[*a], k]){ast.unparse(claim.observed).removeprefix(self._candidate)}"
            used = sorted(free_names(ast.unparse(condition)) & self._variables)
            variables = ", ".join(f"{name}={name}" for name in used)
            answer = (
                claim.equal.answer if claim.equal else ast.Constant(None) if claim.truth is None else claim.observed
            )
            record = f"{len(self._claims)}, _data({call}), _data({variables}), *_answer({ast.unparse(answer)})"
            statements.append(f"_records.append(({record}))")
            self._claims.append(claim)
        return ast.parse("\n".join(statements)).body

    def _case(
        self, claim: _Claim, given: dict[str, Any], variables: dict[str, Any], answer: Any, shown: str | None
    ) -> tuple[Case, str]:
        """With the condition that a checker would hold it to."""
        wrapper = ""
        if claim.truth is not None:
            wrapper, answer = "" if isinstance(answer, bool) else "bool", claim.truth
        elif not is_plain(answer):
            wrapper, answer = "repr", shown
        args = self._reference.named(*given["call"]) if given and not wrapper else None
        case = Case(args) if args is not None else Case(script=self._script(claim.observed, wrapper, variables))
        if not self._by_checker:
            return replace(case, expected=answer), ""
        passed = {repr(value): f"args[{name!r}]" for name, value in (args or {}).items()}
        texts = {name: passed.get(repr(value), repr(value)) for name, value in variables.items()}
        return case, ast.unparse(names.substituted(claim.condition, texts))

    def _script(self, observed: ast.expr, wrapper: str, variables: dict[str, Any]) -> str:
        texts = {name: repr(value) for name, value in variables.items()} | {self._candidate: self._reference.entry}
        text = ast.unparse(names.substituted(observed, texts))
        text = f"{wrapper}({text})" if wrapper else text
        script = names.join(names.definitions(self._setup, free_names(text)), text)
        return self._with_imports(script)

    def _with_imports(self, script: str) -> str:
        solution = self._reference.solution
        return names.with_imports(script, solution, defined=names.defined(solution))
