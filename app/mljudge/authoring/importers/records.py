"""Reads the JSON that a collection comes in."""

import functools
import gzip
import json
import re
import zlib
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Annotated, Any, NoReturn, TypeVar

from pydantic import AfterValidator, BaseModel, ConfigDict, TypeAdapter, ValidationError

from mljudge.authoring.importers.draft import Draft, SetAside, Task
from mljudge.domain.errors import InvalidInput, TooLarge
from mljudge.domain.imports import split_lines
from mljudge_sandbox import Sandbox

MAX_SOURCE_MB = 100
_GZIP = b"\x1f\x8b"

Text = Annotated[str, AfterValidator(lambda text: "\n".join(split_lines(text)))]
T = TypeVar("T")


class Record(BaseModel):
    model_config = ConfigDict(coerce_numbers_to_str=True)


class Numbered(Record):
    task_id: str


R = TypeVar("R", bound=Numbered)


def read_source(path: Path) -> str:
    """Gzipped or not, with Unix line ends. Raises InvalidInput."""
    try:
        with path.open("rb") as file:
            stream = gzip.GzipFile(fileobj=file) if file.peek(2).startswith(_GZIP) else file
            data = stream.read((MAX_SOURCE_MB << 20) + 1)
        if len(data) > MAX_SOURCE_MB << 20:
            raise TooLarge(f"{path} holds more than {MAX_SOURCE_MB} MB. Split it.")
        return "\n".join(split_lines(data.decode(json.detect_encoding(data))))
    except UnicodeDecodeError as error:
        raise InvalidInput(f"{path} is not UTF-8 text. Save it as UTF-8.") from error
    except (OSError, EOFError, zlib.error) as error:
        raise InvalidInput(f"{path} cannot be read: {getattr(error, 'strerror', None) or error}.") from error


def parse_json(text: str, shape: type[T], place: str) -> T:
    """Raises InvalidInput."""
    try:
        data = json.loads(text, strict=False)
    except (ValueError, RecursionError) as error:
        raise InvalidInput(f"{place} is not valid JSON: {error}.") from error
    return _validated(data, shape, place)


def _validated(data: Any, shape: type[T], place: str) -> T:
    try:
        return TypeAdapter(shape).validate_python(data)
    except ValidationError as error:
        faults = (f"`{'.'.join(map(str, fault['loc'])) or 'it'}`: {fault['msg'].lower()}" for fault in error.errors())
        raise InvalidInput(f"{place} does not fit the format: {'; '.join(faults)}.") from error


def read_tasks(path: Path, collection: str, shape: type[R], convert: Callable[[R, Sandbox], Draft]) -> list[Task]:
    """From JSON Lines or a JSON array. A faulty record is set aside, unless they are all faulty."""
    tasks, faults = [], []
    for place, read in _entries(path, shape):
        try:
            record = read(place)
        except InvalidInput as error:
            faults.append(str(error))
            tasks.append(Task(path.name, "", functools.partial(_refuse, str(error))))
        else:
            number = record.task_id.rpartition("/")[2]
            tasks.append(Task(f"{collection}/{number}", slug(collection, number), functools.partial(convert, record)))
    if len(faults) == len(tasks):
        raise InvalidInput(f"{path} holds no {collection} problems. {faults[0] if faults else 'It is empty.'}")
    return tasks


def _entries(path: Path, shape: type[R]) -> Iterator[tuple[str, Callable[[str], R]]]:
    text = read_source(path)
    if text.lstrip().startswith("["):
        for number, item in enumerate(parse_json(text, list[Any], str(path)), 1):
            yield f"Item {number}", functools.partial(_validated, item, shape)
    else:
        for number, line in enumerate(text.split("\n"), 1):
            if line.strip():
                yield f"Line {number}", functools.partial(parse_json, line, shape)


def _refuse(cause: str, sandbox: Sandbox) -> NoReturn:
    raise SetAside(cause)


def slug(*parts: str) -> str:
    return "-".join(re.findall(r"[a-z0-9]+", " ".join(parts).lower()))[:90].rstrip("-")
