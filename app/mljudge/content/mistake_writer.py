"""Adds a mistake to a problem's YAML, and keeps the author's comments."""

import io
import re

from ruamel.yaml import YAML
from ruamel.yaml.error import YAMLError
from ruamel.yaml.scalarstring import DoubleQuotedScalarString, LiteralScalarString

from mljudge.content.yaml_reader import parse_yaml
from mljudge.domain.errors import Conflict, InvalidContent

_NEVER_FOLD = 1 << 20


def with_mistake(text: str, says: str, code: str) -> str:
    original, code = parse_yaml(text), re.sub(r"\r\n?", "\n", code).strip("\n") + "\n"
    wanted = original.data | {"mistakes": [*(original.data.get("mistakes") or ()), {"says": says, "code": code}]}
    try:
        edited = _edit(original.text, says, code)
        if repr(parse_yaml(edited).data) == repr(wanted):  # as text, since a NaN equals nothing
            return edited
    except (YAMLError, ValueError, InvalidContent):
        pass
    raise Conflict("This problem's YAML cannot be rewritten safely. Add the mistake in the studio.")


def _edit(text: str, says: str, code: str) -> str:
    yaml, edited = YAML(), io.StringIO()
    yaml.preserve_quotes, yaml.width = True, _NEVER_FOLD
    yaml.indent(mapping=2, sequence=4, offset=2)
    data = yaml.load(text)
    if not data.get("mistakes"):
        data["mistakes"] = []
    fits_a_block = code.replace("\n", "").replace("\t", "").isprintable() and not code[0].isspace()
    style = LiteralScalarString if fits_a_block else DoubleQuotedScalarString
    data["mistakes"].append({"says": DoubleQuotedScalarString(says), "code": style(code)})
    yaml.dump(data, edited)
    return edited.getvalue()
