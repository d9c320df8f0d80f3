"""The keys of a problem file. The published JSON Schema is made from these models, descriptions and all."""

from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BeforeValidator, Field, StringConstraints, WithJsonSchema

from mljudge.content.validation import Strict
from mljudge.domain.imports import PACKAGE_OF_MODULE
from mljudge.domain.problem import Comparison, Difficulty, Limits, UpTo
from mljudge.domain.report import MAX_SOURCE_BYTES

MAX_PROSE_CHARACTERS = 100_000


def _any_case(value: Any) -> Any:
    return value.strip().lower() if isinstance(value, str) else value


def _package(value: Any) -> Any:
    return PACKAGE_OF_MODULE.get(_any_case(value), _any_case(value)) if isinstance(value, str) else value


def _as_list(value: Any) -> Any:
    """A key with nothing after it is an empty list, and a lone sentence is a list of one."""
    return [] if value is None else [value] if isinstance(value, str) else value


def _pairs(value: Any) -> Any:
    return [value] if isinstance(value, list) and value and not isinstance(value[0], list) else value


def _arguments(value: Any) -> Any:
    if isinstance(value, list | tuple):
        return list(value)
    if isinstance(value, dict) and all(isinstance(name, str) for name in value):
        return value
    raise ValueError("Input should be a mapping from parameter names to values, or a list of values")


def _no_nul(text: str) -> str:
    if "\0" in text:
        raise ValueError("Input should not hold a NUL character")
    return text


def _text(longest: int, strip: bool = True) -> Any:
    return StringConstraints(strip_whitespace=strip, min_length=1, max_length=longest, strict=True)


Label = Annotated[str, _text(200), AfterValidator(_no_nul)]
Prose = Annotated[str, _text(MAX_PROSE_CHARACTERS), AfterValidator(_no_nul)]
Code = Annotated[str, _text(MAX_SOURCE_BYTES, strip=False), AfterValidator(_no_nul)]
Sentences = Annotated[list[Prose], Field(max_length=50), BeforeValidator(_as_list)]
Points = Annotated[int, Field(ge=0, le=100_000)]
Tolerance = Annotated[float, Field(ge=0, allow_inf_nan=False)]
Arguments = Annotated[Any, AfterValidator(_arguments), WithJsonSchema({"type": ["object", "array"]})]
Package = Annotated[Literal["numpy", "scikit-learn"], BeforeValidator(_package)]
_PAIR = {"type": "array", "items": {"type": "string"}, "minItems": 2, "maxItems": 2}
Edits = Annotated[
    list[Annotated[list[str], Field(min_length=2, max_length=2)]],
    Field(max_length=20),
    BeforeValidator(_pairs),
    WithJsonSchema({"anyOf": [_PAIR, {"type": "array", "items": _PAIR}]}),
]


class CaseEntry(Strict):
    name: Label | None = Field(None, description="Shown above an example.")
    args: Arguments = Field(None, description="The arguments, by name or in order.")
    script: str | None = Field(None, description="Instead of args: statements, then the expression to compare.")
    expected: Any = Field(None, description="The right answer. Left out, it is the solution's value.")
    raises: Label | None = Field(None, description="Instead of expected: the exception's name.")
    explanation: Prose | None = Field(None, description="Markdown, shown below an example.")


class MistakeEntry(Strict):
    says: Prose = Field(description="The sentence for a learner whose code behaves like this mistake.")
    replace: Edits | None = Field(None, description="[old, new], or a list of such pairs: edits the solution.")
    code: Code | None = Field(None, description="Instead of replace: a whole wrong solution.")


class LimitsEntry(Strict):
    seconds: float = Field(Limits().seconds, gt=0, le=60, description="CPU time for all cases together.")
    memory_mb: int = Field(Limits().memory_mb, ge=16, le=4096, description="Memory beyond the interpreter's own.")


class CompareEntry(Strict):
    rtol: Tolerance = Field(Comparison().rtol, description="Relative tolerance.")
    atol: Tolerance = Field(Comparison().atol, description="Absolute tolerance.")
    up_to: Annotated[UpTo, BeforeValidator(_any_case)] | None = Field(None, description="What may differ.")
    checker: Code | None = Field(None, description="def check(args, actual, expected): True, False or a sentence.")


class ProblemFile(Strict):
    """An ML Judge problem. The file's name is its slug."""

    title: Label = Field(description="The name in lists and on the page.")
    difficulty: Annotated[Difficulty, BeforeValidator(_any_case)] = Field("medium", description="Sets the points.")
    points: Points | None = Field(None, description="By default 25, 50 or 100, by difficulty.")
    bonus: Points | None = Field(None, description="For passing in plain Python. By default 10, where that can be.")
    topic: Label | None = Field(None, description="Groups problems in the list.")
    minutes: Annotated[Label | None, WithJsonSchema({"type": ["string", "number"]})] = Field(
        None, description="How long it takes, such as 5-10."
    )
    lesson: Label | None = Field(None, description="The slug of a lesson to link to.")
    statement: Prose = Field(description="Markdown, with maths between dollar signs.")
    constraints: Sentences = Field([], description="What the inputs promise.")
    hints: Sentences = Field([], description="Revealed one at a time.")
    packages: Annotated[list[Package], BeforeValidator(_as_list)] = Field(
        ["numpy"], description="What learners may import. [] allows plain Python only."
    )
    limits: LimitsEntry | None = Field(None, description="Time and memory.")
    compare: CompareEntry | None = Field(None, description="How an answer is set against the expected one.")
    starter: Code = Field(description="The learner's first code. Its last top-level function or class is called.")
    entry: Label | None = Field(None, description="The function or class to call, if it is not the starter's last.")
    solution: Code = Field(description="The model solution.")
    numpy_solution: Code | None = Field(None, description="A second solution, which must agree with the first.")
    examples: list[CaseEntry] = Field(min_length=1, max_length=100, description="Shown. Run uses these.")
    tests: Annotated[list[CaseEntry], Field(max_length=5000), BeforeValidator(_as_list)] = Field(
        [], description="Hidden. Submit uses these and the examples."
    )
    generate: Code | None = Field(None, description="def generate(rng, size): arguments, or a script.")
    mistakes: Annotated[list[MistakeEntry], Field(max_length=50), BeforeValidator(_as_list)] = Field(
        [], description="Wrong solutions, each with a sentence for the learner."
    )


def problem_schema() -> dict[str, Any]:
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        **ProblemFile.model_json_schema(),
        "title": "ML Judge problem",
    }
