"""LaTeX as MathML that browsers draw by themselves, and the faults that the converter would pass in silence."""

import html
import re
import unicodedata
from contextlib import suppress
from xml.etree.ElementTree import Element, tostring

from latex2mathml.converter import convert_to_element

from mljudge.content.maths_spacing import space, split_at_gaps

_MAX_CHARACTERS = 5000
_ENVIRONMENTS = {"align", "align*", "array", "cases", "split", "smallmatrix"} | {
    f"{fence}matrix{star}" for fence in ("", *"pbBvV") for star in ("", "*")
}
_CHILDREN = {"mfrac": 2, "mroot": 2, "msub": 2, "msup": 2, "mover": 2, "munder": 2, "msubsup": 3, "munderover": 3}
_LETTERLIKE = {"double-struck": "DOUBLE-STRUCK", "script": "SCRIPT", "fraktur": "BLACK-LETTER"}


class BadMaths(Exception):
    """Its text completes "The maths does not render: …"."""


def to_mathml(latex: str, display: bool) -> str:
    """Raises BadMaths."""
    latex = re.sub(r"\\(begin|end)\{aligned\}", r"\\\1{align*}", latex)
    latex = re.sub(r"\\arg(?![a-zA-Z])", r"\\operatorname{arg}", latex)
    _check_source(latex)
    try:
        root = convert_to_element(latex, display="block" if display else "inline")
        for element in root.iter():
            _mend(element)
        space(root)
        if display:
            split_at_gaps(root)
        return tostring(root, encoding="unicode", short_empty_elements=False)
    except BadMaths:
        raise
    except Exception as error:  # the converter's errors share no base class, and only their names say anything
        raise BadMaths(re.sub(r"\B(?=[A-Z])", " ", type(error).__name__).lower()) from error


def _check_source(latex: str) -> None:
    if len(latex) > _MAX_CHARACTERS:
        raise BadMaths(f"it is longer than {_MAX_CHARACTERS:,} characters")
    if re.search(r"\\(?:(?:re)?newcommand|newenvironment|def|let)(?![a-zA-Z])", latex):
        raise BadMaths("macros cannot be defined")
    if unknown := set(re.findall(r"\\begin\{([^{}]*)\}", latex)) - _ENVIRONMENTS:
        raise BadMaths(f"the environment {min(unknown)} is unknown")
    bare = re.sub(r"\\.", "", latex)
    if bare.count("{") != bare.count("}"):
        raise BadMaths("its braces do not pair up")


def _mend(element: Element) -> None:
    if len(element) != _CHILDREN.get(element.tag, len(element)):
        raise BadMaths("a fraction, a root or a script lacks a part")
    # The converter writes entities into the text, and would not escape what `\text` holds.
    text = html.unescape(element.text or "")
    if element.tag == "mtext":
        text = re.sub(r"\\([_%&#$])", r"\1", text)
    if command := re.search(r"\\[a-zA-Z]+", text):
        raise BadMaths(f"the command {command[0]} is unknown")
    variant = element.get("mathvariant", "normal")
    if variant != "normal" and text:  # Chromium ignores the attribute, but Unicode has the letters themselves
        text = "".join(_styled(character, variant) for character in text)
        del element.attrib["mathvariant"]
    element.text = text


def _styled(character: str, variant: str) -> str:
    letter = re.sub(r"^(LATIN|GREEK) |LETTER ", "", unicodedata.name(character, ""))
    for name in (f"MATHEMATICAL {variant.replace('bold-', 'bold ')} {letter}", f"{_LETTERLIKE.get(variant)} {letter}"):
        with suppress(KeyError):
            return unicodedata.lookup(name.upper())
    return character
