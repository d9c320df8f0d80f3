"""Other collections' text as our Markdown."""

import re

_CODE_OR_MATHS = re.compile(r"(```.*?```|`[^`\n]*`|\$\$.*?\$\$)|(?<!\\)\\\((.+?)\\\)|(?<!\\)\\\[(.+?)\\\]", re.DOTALL)


def title_of(function: str) -> str:
    return " ".join(re.sub(r"(?<=[a-z])(?=[A-Z])|_", " ", function).split()).capitalize() or function


def fenced(text: str, language: str = "text") -> str:
    fence = "`" * max([2, *map(len, re.findall("`+", text))]) + "`"
    return f"{fence}{language}\n{text.strip()}\n{fence}"


def escaped(text: str) -> str:
    """Plain text, such as `a*b*c`, that must not be read as Markdown."""
    return re.sub(r"[\\*_$\[<`]", r"\\\g<0>", text)


def with_dollar_maths(text: str) -> str:
    def respell(found: re.Match[str]) -> str:
        return found[1] or (f"${found[2].strip()}$" if found[2] else f"$${found[3]}$$")

    return _CODE_OR_MATHS.sub(respell, text)
