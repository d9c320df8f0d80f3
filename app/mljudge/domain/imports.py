"""Which packages a piece of source imports, read without parsing it: parsing a stranger's code belongs in the sandbox.

This only chooses where a run starts. The bonus is proved by running where the packages do not exist.
"""

import re
from collections.abc import Iterator

PACKAGE_OF_MODULE = {"numpy": "numpy", "scipy": "scikit-learn", "sklearn": "scikit-learn"}

_MODULE = "|".join(PACKAGE_OF_MODULE)
_TOKENS = re.compile(
    rf"""
      \#[^\r\n]*+
    | (?P<long>'''|\"\"\") (?:[^\\'"]++|\\.|(?!(?P=long)).)*+ (?P=long)?
    | (?P<short>['"]) (?:[^\\'"\r\n]++|\\\r\n|\\.|(?!(?P=short))['"])*+ (?P=short)?
    | \\\r?\n.
    | (?P<top>(?<![^\r\n\ufeff]))? \b(?:from|import(?:[\w .]{{1,80}},){{0,20}}) [ \t]*+ \b(?P<module>{_MODULE})\b
    """,
    re.VERBOSE | re.DOTALL,
)
_MENTION = re.compile(_MODULE)
_LINE_END = re.compile(r"\r\n|\r|\n")


def split_lines(source: str) -> list[str]:
    """The lines as Python counts them: `str.splitlines` also breaks at form feeds and the like."""
    return _LINE_END.split(source)


def _imports(source: str) -> Iterator[re.Match[str]]:
    if _MENTION.search(source):
        yield from (match for match in _TOKENS.finditer(source) if match["module"])


def required_packages(source: str) -> frozenset[str]:
    """The packages that are imported unconditionally, at top level."""
    return frozenset(PACKAGE_OF_MODULE[match["module"]] for match in _imports(source) if match["top"] is not None)


def first_import_line(source: str) -> int | None:
    """The line of the first import of a package, at any depth."""
    match = next(_imports(source), None)
    return len(split_lines(source[: match.start()])) if match else None
