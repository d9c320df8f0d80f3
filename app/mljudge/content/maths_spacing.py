"""Spaces MathML as TeX would. The converter leaves it to browsers, which draw `a \\cos x` as one word."""

from xml.etree.ElementTree import Element

_ROWS = ("math", "mrow", "msqrt", "mstyle", "mtd")
_SCRIPTED = ("msub", "msup", "msubsup", "munder", "mover", "munderover")
_ENDS_OF_VALUES = tuple(")]}⟩⌋⌉!…⋯")
_BARS = ("|", "‖")
_QQUAD = "2em"


def space(element: Element, is_script: bool = False) -> None:
    if element.tag in ("msup", "msubsup") and element[-1].text in ("′", "″"):
        _lower_prime(element)
    if element.tag == "mover" and element[1].text == "¯":
        element[1].text = "−"  # a macron is drawn so small that it passes for a dot
    if element.tag == "mo" and (is_script or element.text in ("/", *_BARS) or _is_function(element)):
        element.attrib |= {"lspace": "0", "rspace": "0"}
    for index, child in enumerate(element):
        space(child, is_script or (element.tag in _SCRIPTED and index > 0))
    if element.tag in _ROWS:
        element[:] = _spaced(list(element))


def split_at_gaps(root: Element) -> None:
    """Formulas with `\\qquad` between them become rows of their own, which a narrow page can wrap."""
    parts = [Element("mrow")]
    for child in root[0]:
        if child.tag == "mspace" and child.get("width") == _QQUAD:
            parts += [child, Element("mrow")]
        else:
            parts[-1].append(child)
    root[:] = parts


def _spaced(row: list[Element]) -> list[Element]:
    spaced: list[Element] = []
    follows_value = follows_function = is_within_bars = False
    for element in row:
        base = _base(element)
        is_operator = base.tag == "mo" and not _is_function(base)
        opens_bars = base.text in _BARS and not is_within_bars
        is_within_bars ^= base.text in _BARS
        is_bracketed = base.tag == "mrow" and len(base) > 0 and base[0].get("fence") == "true"
        is_argument = opens_bars or not (is_operator or is_bracketed or base.tag == "mspace")
        if (follows_function and is_argument) or (follows_value and _is_function(base)):
            spaced.append(Element("mspace", width="0.167em"))
        if base.text in ("+", "−", "±") and not follows_value and spaced and spaced[-1].tag != "mspace":
            base.set("form", "prefix")
        spaced.append(element)
        follows_function = _is_function(base)
        closes = base.text in (*_ENDS_OF_VALUES, *_BARS) and not opens_bars
        follows_value = closes or not (is_operator or follows_function or base.tag == "mspace")
    return spaced


def _lower_prime(scripted: Element) -> None:
    """The font's primes are raised already."""
    base, *subscript, prime = scripted
    primed = Element("mrow")
    primed.extend((base, prime))
    scripted.tag, scripted[:] = "msub" if subscript else "mrow", [primed, *subscript]


def _base(element: Element) -> Element:
    return _base(element[0]) if element.tag in _SCRIPTED else element


def _is_function(element: Element) -> bool:
    name = element.text or ""
    return element.tag in ("mi", "mo") and len(name) > 1 and name.isascii() and name.isalpha()
