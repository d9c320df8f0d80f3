"""A document against a Pydantic model, with each of Pydantic's errors as a sentence, a line and a mend."""

import difflib
from collections.abc import Collection, Hashable, Iterable, Iterator
from typing import Any, TypeVar, get_args

from pydantic import BaseModel, ConfigDict, ValidationError
from pydantic_core import ErrorDetails

from mljudge.content.yaml_reader import Document
from mljudge.content.yaml_values import MAX_FAULTS, KeyPath
from mljudge.domain.errors import Diagnostic, InvalidContent

M = TypeVar("M", bound=BaseModel)

_KINDS = {
    "string_type": ("text", "Put it in quotes: unquoted, `: ` starts a mapping and `[` starts a list."),
    "list_type": ("a list", "Write [a, b], or start each item's line with `- `."),
    "tuple_type": ("a list", "Write [a, b], or start each item's line with `- `."),
    "dict_type": ("a mapping", "Write it as `key: value` pairs."),
    "model_type": ("a mapping", "Write it as `key: value` pairs."),
    "model_attributes_type": ("a mapping", "Write it as `key: value` pairs."),
}


class Strict(BaseModel):
    """The base of a file's models: an unknown key is an error."""

    model_config = ConfigDict(extra="forbid", frozen=True, defer_build=True)


def validate(document: Document, model: type[M]) -> M:
    """Raises InvalidContent with every fault."""
    value, faults = salvage(document, model)
    if value is None or faults:
        raise InvalidContent(faults)
    return value


def salvage(document: Document, model: type[M], spare: Collection[str] = ()) -> tuple[M | None, list[Diagnostic]]:
    """The faults, and also the value if it can be had without its unknown keys and its faulty `spare` ones."""
    if not isinstance(document.data, dict):
        message = "The file is empty." if document.data is None else "The file should hold `key: value` pairs."
        required = ", ".join(name for name, field in model.model_fields.items() if field.is_required())
        return None, [document.diagnostic((), message, f"It needs these keys: {required}.")]
    data = document.data
    value, errors = _attempt(model, data)
    # Where text is wanted, `title: 1.10` or `name: true` means just what was typed.
    if retyped := dict(_spellings(document, errors)):
        data = _edited(data, retyped)
        value, errors = _attempt(model, data)
    faults = _describe(document, model, errors)
    paths = [(_path(data, error), error["type"] == "extra_forbidden") for error in errors]
    if errors and all(unknown or (path and path[0] in spare) for path, unknown in paths):
        value, _ = _attempt(model, _edited(data, {path if unknown else path[:1]: ... for path, unknown in paths}))
    return value, faults


def nearest(word: object, choices: Iterable[str]) -> str | None:
    """A mend that offers the choice which `word` most resembles."""
    close = difflib.get_close_matches(str(word)[:100].lower(), list(choices), n=1)
    return f"Did you mean `{close[0]}`?" if close else None


def _attempt(model: type[M], data: Any) -> tuple[M | None, list[ErrorDetails]]:
    try:
        return model.model_validate(data), []
    except ValidationError as error:
        return None, error.errors(include_url=False)


def _path(data: Any, error: ErrorDetails) -> KeyPath:
    """The error's place in the data, less the steps that only name a member of a union."""
    path: list[Hashable] = []
    for step in error["loc"]:
        in_list = isinstance(data, list) and isinstance(step, int) and step < len(data)
        if in_list or (isinstance(data, dict) and step in data):
            path.append(step)
            data = data[step]
    return tuple(path)


def _spellings(document: Document, errors: list[ErrorDetails]) -> Iterator[tuple[KeyPath, str]]:
    for error in errors:
        if error["type"] == "string_type" and isinstance(error["input"], int | float):
            path = _path(document.data, error)
            place = document.places.get(path)
            yield path, place.spelling if place and place.spelling else str(error["input"])


def _edited(data: Any, edits: dict[KeyPath, Any]) -> Any:
    """A copy with new values at those paths; `...` deletes a key. Aliases share values, so none is changed in place."""
    if () in edits:
        return edits[()]
    below: dict[Any, dict[KeyPath, Any]] = {}
    for path, value in edits.items():
        below.setdefault(path[0], {})[path[1:]] = value
    data = data.copy()
    for step, inner in below.items():
        data[step] = _edited(data[step], inner)
        if data[step] is ...:
            del data[step]
    return data


def _models_in(annotation: Any) -> Iterator[type[BaseModel]]:
    if isinstance(annotation, type) and issubclass(annotation, BaseModel):
        yield annotation
    for argument in get_args(annotation):
        yield from _models_in(argument)


def _keys_at(model: type[BaseModel], path: KeyPath) -> list[str]:
    models = [model]
    for step in path:
        fields = [field for m in models for name, field in m.model_fields.items() if step == (field.alias or name)]
        models = [inner for field in fields for inner in _models_in(field.annotation)] or models
    return list(dict.fromkeys(field.alias or name for m in models for name, field in m.model_fields.items()))


def _name(path: KeyPath) -> str:
    """As in "`args` in item 2 of `tests`"."""
    words = [f"item {step + 1} of" if isinstance(step, int) else f"`{step}` in" for step in reversed(path)]
    name = " ".join(words).removesuffix(" in") or "the file"
    return name[0].upper() + name[1:]


def _describe(document: Document, model: type[BaseModel], errors: list[ErrorDetails]) -> list[Diagnostic]:
    faults = []
    for error in errors[:MAX_FAULTS]:
        path = _path(document.data, error)
        faults.append(document.diagnostic(path, *_sentences(model, path, error)))
    return sorted(dict.fromkeys(faults), key=lambda fault: fault.line or 0)


def _sentences(model: type[BaseModel], path: KeyPath, error: ErrorDetails) -> tuple[str, str | None]:
    kind, last = error["type"], error["loc"][-1] if error["loc"] else ""
    if kind in ("extra_forbidden", "invalid_key"):
        keys = _keys_at(model, path[:-1])
        mend = nearest(last, keys) or f"The keys here are: {', '.join(keys)}."
        if error["input"] is None and " " in str(last):
            mend = "Inside { }, a comma ends the text before it. Put that text in quotes."
        return f"Unknown key `{str(last)[:100]}`.", mend
    if kind == "missing":
        return f"{_name(path)} has no `{last}`.", "Add it."
    if error["input"] is None:
        return f"{_name(path)} is empty.", "Give it a value, or remove it."
    if kind in _KINDS:
        return f"{_name(path)} should be {_KINDS[kind][0]}.", _KINDS[kind][1]
    if kind in ("too_short", "string_too_short") and not str(error["input"]).strip("[] \n"):
        return f"{_name(path)} is empty.", "It needs at least one item." if kind == "too_short" else "Write it."
    sentence = error["msg"].removeprefix("Value error, ").replace(" after validation", "").rstrip(".")
    subject, _, rest = sentence.partition(" should ")
    if subject in ("Input", "String", "List", "Tuple"):
        choices = str(error.get("ctx", {}).get("expected", "")).split("'")[1::2]
        choice = nearest(error["input"], choices) if isinstance(error["input"], str) else None
        return f"{_name(path)} should {rest.partition(', unable')[0]}.", choice
    return f"{_name(path)}: {sentence}.", None
