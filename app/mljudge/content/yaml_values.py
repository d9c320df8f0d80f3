"""YAML's events become plain values, with the line of each.

Building them here, from the C parser's events, does in one pass what the stock loaders cannot: it keeps lines at C
speed, stops at the first sign of a bomb, and constructs nothing but plain data. Scalars follow YAML 1.2, so `1e-6` is a
number while `No` and `2020-01-01` are text.
"""

import ast
import re
from collections.abc import Hashable
from typing import Any, NamedTuple

from ruamel.yaml import events
from ruamel.yaml.cyaml import CParser  # type: ignore[attr-defined]

from mljudge.content.literals import read_literal
from mljudge.domain.errors import Diagnostic, InvalidContent

MAX_BYTES = 10 * 1024 * 1024
MAX_DEPTH = 64
MAX_FAULTS = 100
_MAX_LITERAL_CHARACTERS = 1024 * 1024  # Python's parser needs a few hundred times this in memory
_LOCATED_DEPTH = 5  # deeper list items are the numbers in a case, and take their list's line
_STANDARD = "tag:yaml.org,2002:"

_WORDS = (
    dict.fromkeys(("", "~", "null", "Null", "NULL"))
    | dict.fromkeys(("true", "True", "TRUE"), True)
    | dict.fromkeys(("false", "False", "FALSE"), False)
)
_DIGITS = r"[0-9]+(?:_[0-9]+)*"
_NUMBER = re.compile(
    rf"(?P<whole>[-+]?{_DIGITS})|(?P<based>0x[0-9a-fA-F]+|0o[0-7]+)"
    rf"|(?P<real>[-+]?(?:{_DIGITS}(?:\.(?:{_DIGITS})?)?|\.{_DIGITS})(?:[eE][-+]?[0-9]+)?)"
    r"|(?P<named>[-+]?\.(?:inf|Inf|INF)|\.(?:nan|NaN|NAN))"
)

KeyPath = tuple[Hashable, ...]


class Place(NamedTuple):
    line: int  # of the key, or of the list item
    text_line: int | None = None  # where the text of a `|` block starts
    spelling: str | None = None  # of an unquoted scalar


class _Anchored(NamedTuple):
    value: Any
    size: int
    height: int


def plain_scalar(text: str) -> Any:
    """What an unquoted scalar means."""
    if text in _WORDS:
        return _WORDS[text]
    number = _NUMBER.fullmatch(text)
    if not number:
        return text
    if number.lastgroup in ("whole", "based"):
        return int(text, 10 if number.lastgroup == "whole" else 0)
    return float(text if number.lastgroup == "real" else text.replace(".", ""))


class ValueBuilder:
    def __init__(self, text: str, file: str) -> None:
        self._parser = CParser(text)
        self._file = file
        self._anchors: dict[str, _Anchored] = {}
        self._size = 0  # characters so far, had every alias been written out
        self._deepest = 0
        self._faults: list[Diagnostic] = []
        self.places: dict[KeyPath, Place] = {}

    def build(self) -> Any:
        """Raises InvalidContent, or the parser's own error."""
        documents = []
        while not isinstance(event := self._parser.get_event(), events.StreamEndEvent):
            if isinstance(event, events.NodeEvent) and (value := self._node(event, (), event)) is not None:
                documents.append(value)
                if len(documents) > 1:
                    raise self._fatal(event, "A second YAML document starts here.", "Keep one in each file.")
        if self._faults:
            raise InvalidContent(self._faults)
        return documents[0] if documents else None

    def _fault(self, event: Any, message: str, mend: str) -> None:
        if len(self._faults) >= MAX_FAULTS:
            raise InvalidContent(self._faults)
        self._faults.append(Diagnostic(message, self._file, event.start_mark.line + 1, mend))

    def _fatal(self, event: Any, message: str, mend: str) -> InvalidContent:
        self._fault(event, message, mend)
        return InvalidContent(self._faults)

    def _node(self, event: Any, path: KeyPath, located_at: Any) -> Any:
        if located_at:
            style, line = getattr(event, "style", None), event.start_mark.line
            spelling = event.value if style == "" else None
            self.places[path] = Place(located_at.start_mark.line + 1, line + 2 if style == "|" else None, spelling)
        if type(event) is events.AliasEvent:
            return self._alias(event, len(path))
        if not event.anchor:
            return self._value(event, path)
        size, deepest, self._deepest = self._size, self._deepest, len(path)
        value = self._value(event, path)
        self._anchors[event.anchor] = _Anchored(value, self._size - size, self._deepest - len(path))
        self._deepest = max(deepest, self._deepest)
        return value

    def _value(self, event: Any, path: KeyPath) -> Any:
        if type(event) is events.ScalarEvent:
            self._size += len(event.value) + 1
            return self._scalar(event)
        self._size += 2
        self._descend(event, len(path) + 1)
        if event.tag not in (None, _STANDARD + "seq", _STANDARD + "map"):
            self._unknown_tag(event)
        return self._sequence(path) if type(event) is events.SequenceStartEvent else self._mapping(path)

    def _descend(self, event: Any, depth: int) -> None:
        self._deepest = max(self._deepest, depth)
        if depth > MAX_DEPTH:
            raise self._fatal(event, f"This is nested more than {MAX_DEPTH} levels deep.", "Flatten it.")

    def _alias(self, event: Any, depth: int) -> Any:
        anchored = self._anchors.get(event.anchor)
        if anchored is None:
            mend = f"Define &{event.anchor} before this point or, if this is text that starts with *, put it in quotes."
            raise self._fatal(event, f"The alias *{event.anchor} has no finished anchor above it.", mend)
        self._size += anchored.size
        if self._size > MAX_BYTES:
            message = f"With its aliases written out, the file would be larger than {MAX_BYTES >> 20} MB."
            raise self._fatal(event, message, "Make large inputs with `generate` or a `script`.")
        self._descend(event, depth + anchored.height)
        return anchored.value

    def _scalar(self, event: Any) -> Any:
        tag, text = event.tag, event.value
        if tag == "!py":
            return self._python(event)
        if tag == _STANDARD + "str" or (tag is None and event.style):
            return text
        try:
            if tag == _STANDARD + "float":
                return float(plain_scalar(text))
            if tag in (None, _STANDARD + "int", _STANDARD + "bool", _STANDARD + "null"):
                return plain_scalar(text)
            self._unknown_tag(event)
        except (ValueError, TypeError, OverflowError):
            self._fault(event, "This is not a number that Python can read.", "Write a very long one in hex, as 0x….")
        return text

    def _unknown_tag(self, event: Any) -> None:
        mend = 'The one special tag is !py, before a quoted Python literal: !py "{(1, 2): {3}}".'
        self._fault(event, f"The tag {event.tag.replace(_STANDARD, '!!')} cannot be used here.", mend)

    def _python(self, event: Any) -> Any:
        if len(event.value) > _MAX_LITERAL_CHARACTERS:
            self._fault(event, "This !py value is longer than 1 MB.", "Build it in a `script`.")
            return None
        try:
            return read_literal(ast.parse(event.value.strip(), mode="eval").body)
        except (SyntaxError, ValueError, RecursionError, MemoryError):
            mend = "It may hold numbers, strings, tuples, lists, sets and dicts. For anything computed, use a `script`."
            self._fault(event, "This !py value is not a Python literal.", mend)
            return None

    def _sequence(self, path: KeyPath) -> list[Any]:
        items: list[Any] = []
        located = len(path) < _LOCATED_DEPTH
        while type(event := self._parser.get_event()) is not events.SequenceEndEvent:
            items.append(self._node(event, (*path, len(items)), located and event))
        return items

    def _mapping(self, path: KeyPath) -> dict[Any, Any]:
        own: dict[Any, Any] = {}
        merged: dict[Any, Any] = {}
        lines: dict[Any, int] = {}
        while type(event := self._parser.get_event()) is not events.MappingEndEvent:
            key = self._node(event, (*path, None), None)
            try:
                hash((key, repr(key)))
            except (TypeError, ValueError):
                mend = 'Put text in quotes, and write a tuple as !py "(1, 2)".'
                raise self._fatal(event, "A list, a mapping or a huge number cannot be a key.", mend) from None
            if key in lines:
                self._fault(event, f"Duplicate key `{key}`: it is also on line {lines[key]}.", "Remove or rename one.")
            lines[key] = event.start_mark.line + 1
            value = self._node(self._parser.get_event(), (*path, key), event)
            if key != "<<" or getattr(event, "style", ""):
                own[key] = value
                continue
            for source in value if isinstance(value, list) else [value]:
                if isinstance(source, dict):
                    merged = source | merged
                else:
                    self._fault(event, "`<<` merges only mappings.", "Give it an alias of one, as in `<<: *base`.")
        return merged | own
