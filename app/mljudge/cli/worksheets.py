"""The file that `pull` writes and `submit` reads: a problem in comments, then the code."""

import re
from pathlib import Path
from typing import Any

from mljudge.domain.errors import InvalidInput

_MARK = re.compile(r"^#\s*mljudge:[ \t]*(\S+)", re.MULTILINE)
_SLUG = re.compile(r"[\w-]{1,100}", re.ASCII)


def checked_slug(text: str) -> str:
    """It goes into an address and a file's name."""
    if not _SLUG.fullmatch(text):
        raise InvalidInput(f"{text!r} is not a problem's slug, which is the last part of its page's address.")
    return text.lower()


def worksheet(problem: dict[str, Any], code: str, url: str) -> str:
    slug = problem["slug"]
    if (mark := _MARK.search(code)) and mark[1] == slug:  # a worksheet that was pasted into the site
        return code
    parts = [f"{problem['title']} ({problem['difficulty']})\n{url}/problems/{slug}", problem["statement"]]
    parts.append("\n".join(f"- {constraint}" for constraint in problem["constraints"]))
    for number, example in enumerate(problem["examples"], 1):
        lines = [example["name"] or f"Example {number}", *example["input"].splitlines(), f"-> {example['expected']}"]
        parts.append("\n    ".join(lines + (example["explanation"] or "").splitlines()))
    # The second line is bare, since Python would take a title such as "Huffman coding: trees" there for an encoding.
    text = "\n\n".join([f"mljudge: {slug}", *filter(None, parts)])
    return "".join(f"# {line}".rstrip() + "\n" for line in text.splitlines()) + f"\n{code.rstrip()}\n"


def slug_for(path: Path, source: str) -> str:
    """From its `# mljudge: SLUG` line, or else from its name."""
    mark = _MARK.search(source)
    return checked_slug(mark[1] if mark else re.sub(r"[\W_]+", "-", path.stem, flags=re.ASCII))
