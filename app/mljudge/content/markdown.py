"""An author's Markdown as HTML that is safe to put in a page: tables, maths and coloured code, sanitised last."""

import html
import re
import threading
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple
from urllib.parse import urljoin

import nh3
from cachetools import LRUCache, cached
from markdown_it import MarkdownIt
from markdown_it.token import Token
from markupsafe import Markup
from mdit_py_plugins.dollarmath import dollarmath_plugin
from pygments import highlight
from pygments.formatters.html import HtmlFormatter
from pygments.lexers import get_lexer_by_name
from pygments.util import ClassNotFound

from mljudge.content.maths import BadMaths, to_mathml

_HTML = "a blockquote br code em h2 h3 h4 h5 h6 hr img li ol p pre s span strong table tbody td th thead tr ul"
_MATHML = (
    "math menclose mfrac mi mn mo mover mpadded mphantom mroot mrow mspace msqrt mstyle msub msubsup msup mtable mtd "
    "mtext mtr munder munderover"
)
_MATHML_ATTRIBUTES = (
    "accent accentunder columnalign depth display displaystyle fence form height largeop linethickness lspace "
    "mathcolor mathsize mathvariant maxsize minsize movablelimits notation rspace scriptlevel separator stretchy width"
)
_CLEANER = nh3.Cleaner(
    tags={*_HTML.split(), *_MATHML.split()},
    attributes={
        "a": {"href", "title"},
        "img": {"src", "alt", "title"},
        "ol": {"start"},
        "pre": {"tabindex"},
        "span": {"class"},
        "code": {"class"},
        "td": {"align"},
        "th": {"align"},
        **{tag: set(_MATHML_ATTRIBUTES.split()) for tag in _MATHML.split()},
    },
    url_schemes={"http", "https", "mailto", "data"},
    attribute_filter=lambda _, name, value: None if name == "href" and value.lower().startswith("data:") else value,
)
_LINK_ATTRIBUTE = {"link_open": "href", "image": "src"}
_CACHE_CHARACTERS = 16 << 20
_MAX_DISPLAYED = 100  # formulas: the parser searches all the rest of the text for the end of each
_MATHS = ("math_inline", "math_inline_double", "math_block")


class Found(NamedTuple):
    line: int  # within the Markdown
    text: str


class Link(NamedTuple):
    line: int
    target: str
    is_image: bool


def _highlight(code: str, language: str, _: str) -> str:
    try:
        return highlight(code, get_lexer_by_name(language), HtmlFormatter(nowrap=True))
    except ClassNotFound:
        return ""


def _mathml(token: Token) -> str:
    return to_mathml(token.content.strip(), display=token.type != "math_inline")


def _render_maths(_: Any, tokens: Sequence[Token], index: int, *__: Any) -> str:
    try:
        return _mathml(tokens[index])
    except BadMaths:
        return f"<code>{html.escape(tokens[index].content)}</code>"


_PARSER = MarkdownIt("commonmark", {"html": False, "highlight": _highlight}).enable(["table", "strikethrough"])
_PARSER.use(dollarmath_plugin, allow_labels=False, allow_digits=False, allow_blank_lines=False, double_inline=True)
for _kind in _MATHS:
    _PARSER.add_render_rule(_kind, _render_maths)


def _too_much_maths(text: str) -> bool:
    return text.count("$$") > 2 * _MAX_DISPLAYED


def _parse(text: str) -> list[Token]:
    return _PARSER.parse(text.replace("$", r"\$") if _too_much_maths(text) else text)


def _walk(blocks: list[Token]) -> Iterator[tuple[int, Token]]:
    line = 1
    for block in blocks:
        line = block.map[0] + 1 if block.map else line
        yield line, block
        for token in block.children or ():
            yield line, token
            line += token.content.count("\n") + token.type.endswith("break")


def _render(tokens: list[Token], base_url: str) -> Markup:
    for _, token in _walk(tokens):
        if base_url and (attribute := _LINK_ATTRIBUTE.get(token.type)):
            token.attrs[attribute] = _resolved(base_url, str(token.attrs[attribute]))
        elif token.tag == "h1":  # the page has its own
            token.tag = "h2"
        elif style := token.attrs.pop("style", None):  # a table cell's alignment, which the page's policy would block
            token.attrs["align"] = str(style).removeprefix("text-align:")
    rendered = _PARSER.renderer.render(tokens, _PARSER.options, {})
    return Markup(_CLEANER.clean(rendered.replace("<pre>", '<pre tabindex="0">')))


def _resolved(base_url: str, target: str) -> str:
    return target if re.match(r"[#/]|[\w+.-]+:", target) else urljoin(base_url, target)


@cached(LRUCache(_CACHE_CHARACTERS, len), lock=threading.Lock())
def render_markdown(text: str, base_url: str = "") -> Markup:
    """Raw HTML is shown as text. Relative links and images are taken from `base_url`."""
    return _render(_parse(text), base_url)


@cached(LRUCache(_CACHE_CHARACTERS, len), lock=threading.Lock())
def render_inline(text: str, base_url: str = "") -> Markup:
    """For one sentence: there is no paragraph round it."""
    return _render(_PARSER.parseInline(text), base_url)


def maths_faults(text: str) -> list[Found]:
    """A sentence for each formula that would be shown as its source."""
    if _too_much_maths(text):
        return [Found(1, f"One text may hold at most {_MAX_DISPLAYED} displayed formulas.")]
    faults = []
    for line, token in _walk(_parse(text)):
        if token.type in _MATHS:
            try:
                _mathml(token)
            except BadMaths as error:
                faults.append(Found(line, f"The maths `{token.content.strip()[:80]}` does not render: {error}."))
        elif token.type == "text" and re.search(r"\$\$|\$\\[a-zA-Z]|\\[a-zA-Z]+\{", token.content):
            faults.append(Found(line, f"The maths in `{token.content.strip()[:80]}` is not between a pair of $ signs."))
    return faults


def links(text: str) -> list[Link]:
    return [
        Link(line, str(token.attrs[_LINK_ATTRIBUTE[token.type]]), is_image=token.type == "image")
        for line, token in _walk(_parse(text))
        if token.type in _LINK_ATTRIBUTE
    ]
