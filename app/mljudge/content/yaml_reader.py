"""Reads a YAML file that someone wrote. Whatever is wrong with it becomes diagnostics, with lines and mends."""

import json
import pickle
import re
import subprocess
import sys
from collections.abc import Hashable
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

from ruamel.yaml.error import MarkedYAMLError
from ruamel.yaml.reader import Reader

from mljudge.content.yaml_values import MAX_BYTES, KeyPath, Place, ValueBuilder
from mljudge.domain.errors import Diagnostic, InvalidContent, Unavailable

LONG_CHARACTERS = 200_000  # about as long to read as Python takes to start
_Built = tuple[Any, dict[KeyPath, Place]] | list[Diagnostic]  # the data with its places, or the faults

_QUOTE = "Put the text in quotes, or in a block that starts with `|`."
_MENDS = {
    "mapping values are not allowed": f"A colon and a space start a mapping. {_QUOTE} Or check the indent.",
    "cannot start any token": f"Unquoted text cannot start with `, @ or %. {_QUOTE}",
    "escape": "In double quotes a backslash starts an escape. Use single quotes, or a block that starts with `|`.",
    "hexdecimal": "In double quotes a backslash starts an escape. Use single quotes, or a block that starts with `|`.",
    "expected ',' or": f"Close the bracket. Text that holds a comma, a colon or a bracket needs quotes. {_QUOTE}",
    "end of stream": "Close the quote.",
}
_CHECK_INDENT = "Check this line's indentation and the one above it, and that quoted text has nothing after it."


@dataclass(frozen=True, slots=True)
class Document:
    text: str  # with no byte-order mark, and with Unix line ends
    file: str
    data: Any
    places: dict[KeyPath, Place]

    def line(self, *path: Hashable, inner: int | None = None) -> int:
        """Of the value at `path`, or of the nearest thing around it. `inner` is a line within a `|` block."""
        place = next((self.places[path[:n]] for n in range(len(path), 0, -1) if path[:n] in self.places), Place(1))
        return place.text_line + inner - 1 if inner and place.text_line else place.line

    def diagnostic(
        self,
        path: KeyPath,
        message: str,
        mend: str | None = None,
        *,
        inner: int | None = None,
        severity: Literal["error", "warning"] = "error",
    ) -> Diagnostic:
        return Diagnostic(message, self.file, self.line(*path, inner=inner), mend, severity)


def read_text(path: Path) -> str:
    """Raises InvalidContent."""
    try:
        with path.open("rb") as stream:
            return decode(stream.read(MAX_BYTES + 1), str(path))
    except OSError as error:
        raise InvalidContent([Diagnostic(f"The file cannot be read: {error.strerror}.", str(path))]) from error


def decode(data: bytes, file: str = "") -> str:
    """YAML is Unicode, and is told apart by its first bytes just as JSON is. Raises InvalidContent."""
    _limit_size(len(data), file)
    try:
        return data.decode(json.detect_encoding(data))
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise InvalidContent([Diagnostic("This is not UTF-8 text.", file, line, "Save the file as UTF-8.")]) from error


def read_yaml(path: Path) -> Document:
    return parse_yaml(read_text(path), str(path))


def parse_yaml(text: str, file: str = "") -> Document:
    """Raises InvalidContent."""
    _limit_size(len(text.encode(errors="replace")), file)
    text = re.sub(r"\r\n?", "\n", text.removeprefix("\ufeff"))
    if odd := Reader.NON_PRINTABLE.search(text):
        message = f"YAML does not allow the character U+{ord(odd[0]):04X}."
        raise InvalidContent([Diagnostic(message, file, text.count("\n", 0, odd.start()) + 1, "Delete it.")])
    built = _build(text, file) if len(text) < LONG_CHARACTERS else _build_apart(text, file)
    if isinstance(built, list):
        raise InvalidContent(built)
    return Document(text, file, *built)


def _build(text: str, file: str) -> _Built:
    builder = ValueBuilder(text, file)
    try:
        return builder.build(), builder.places
    except InvalidContent as error:
        return list(error.diagnostics)
    except MarkedYAMLError as error:
        return [_syntax_fault(error, text, file)]


def _build_apart(text: str, file: str) -> _Built:
    """In a process of its own: a thread that computes for seconds holds up every other request of a server."""
    command, job = [sys.executable, "-P", "-m", __name__], pickle.dumps((text, file))
    try:
        answer = subprocess.run(command, input=job, stdout=subprocess.PIPE, check=True, start_new_session=True)
    except (OSError, subprocess.CalledProcessError) as error:
        raise Unavailable("The process that reads a long YAML file was stopped. Is memory short? Try again.") from error
    built: _Built = pickle.loads(answer.stdout)
    return built


def _limit_size(size_bytes: int, file: str) -> None:
    if size_bytes > MAX_BYTES:
        mend = "Make large inputs with `generate` or a `script`."
        raise InvalidContent([Diagnostic(f"The file is larger than {MAX_BYTES >> 20} MB.", file, mend=mend)])


def _syntax_fault(error: Any, text: str, file: str) -> Diagnostic:
    lines = text.rstrip("\n").split("\n")
    index = min(error.problem_mark.line, len(lines) - 1)
    if re.match(r"[ -]*\t", lines[index]):
        return Diagnostic("This line is indented with a tab, which YAML forbids.", file, index + 1, "Use spaces.")
    if lines[index].startswith("```"):
        return Diagnostic("This is a Markdown fence, not YAML.", file, index + 1, "Delete it, and its partner.")
    for suspect in range(max(index - 1, 0), index + 1):
        if re.match(r"[ -]*(\w+:)?\xa0", lines[suspect]):
            return Diagnostic("This line has a no-break space.", file, suspect + 1, "Type an ordinary space.")
    opened = error.context_mark.line if error.context_mark and "block" not in error.context else index
    since = f", in what starts on line {opened + 1}" if opened < index else ""
    mend = next((mend for sign, mend in _MENDS.items() if sign in error.problem), _CHECK_INDENT)
    return Diagnostic(f"This is not valid YAML: {error.problem}{since}.", file, index + 1, mend)


if __name__ == "__main__":
    pickle.dump(_build(*pickle.load(sys.stdin.buffer)), sys.stdout.buffer)
