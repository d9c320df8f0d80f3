from html.parser import HTMLParser

import pytest
from hypothesis import given
from hypothesis import strategies as st

from mljudge.content.markdown import links, maths_faults, render_inline, render_markdown

THIN = '<mspace width="0.167em"></mspace>'


def elements(html):
    found = []
    parser = HTMLParser()
    parser.handle_starttag = lambda tag, attributes: found.append((tag, dict(attributes)))
    parser.feed(html)
    return found


@pytest.mark.parametrize(
    ("text", "html"),
    [
        ("| a |\n|--:|\n| b |", '<td align="right">b</td>'),
        ("```python\nreturn 1\n```", '<span class="k">return</span>'),
        ("```nonsense\na < b\n```", "a &lt; b"),
        (r"$\frac{a}{b}$", "<mfrac>"),
        ("$$x$$", '<math display="block">'),
        (r"$$\begin{aligned} a &= b \\ c &= d \end{aligned}$$", "<mtable"),
        (r"$\mathbb R \mathbf{Wx}$", "<mi>ℝ</mi><mrow><mi>𝐖</mi>"),
        (r"$a\cos x$", f"<mi>a</mi>{THIN}<mi>cos</mi>{THIN}<mi>x</mi>"),
        (r"$\arg\max(x)$", f'arg</mo>{THIN}<mo lspace="0" rspace="0">max</mo><mo stretchy="false">('),
        ("$y = -x$", '<mo form="prefix">−</mo>'),
        ("$|y| - x$", "|</mo><mo>−</mo>"),
        ("$x_{t-1}'$", '<mo lspace="0" rspace="0">−</mo>'),
        ("$x_t'$", "<msub><mrow><mi>x</mi><mi>′</mi></mrow><mi>t</mi></msub>"),
        (r"$\bar x$", "−</mo></mover>"),
        (r"$$a \qquad b$$", '<mi>a</mi></mrow><mspace width="2em"></mspace><mrow><mi>b</mi>'),
        (r"$\text{a < b}$", "&lt;"),
        ("It costs $5, or $6.", "It costs $5, or $6."),
        ("If x<y and y>z", "x&lt;y and y&gt;z"),
        ("![a](data:image/png;base64,AA)", 'src="data:image/png;base64,AA"'),
        ("# Title", "<h2>Title</h2>"),
    ],
)
def test_rendering(text, html):
    assert html in render_markdown(text)
    assert maths_faults(text) == []


def test_a_sentence_has_no_paragraph():
    assert render_inline("Use `zip`") == "Use <code>zip</code>"


def test_relative_links_start_from_the_base():
    html = render_markdown("![a](a.png) [b](/problems/b) [c](https://example.org/c)", "/lessons/x/")
    targets = [a.get("src") or a.get("href") for _, a in elements(html)[1:]]
    assert targets == ["/lessons/x/a.png", "/problems/b", "https://example.org/c"]


SCRIPTS = [
    "<script>alert(1)</script>",
    "<img src=x onerror=alert(1)>",
    "[a](javascript:alert(1))",
    "[a](data:text/html,x)",
    "[a](data:image/png;base64,AA)",
    r"$\text{<script>alert(1)</script>}$",
    r"$\text{&lt;img src=x onerror=alert(1)&gt;}$",
    r"$\href{javascript:alert(1)}{x}$",
    r"$\style{position:fixed}{x}$",
    r'$\color{" onclick="alert(1)}{x}$',
    r"$\nonsense</code><script>$",
    '```"><script>\nx\n```',
]


def assert_inert(text):
    for tag, attributes in elements(render_markdown(text)):
        assert tag not in ("script", "style", "iframe", "svg")
        assert not any(name.startswith("on") or name == "style" for name in attributes)
        assert not attributes.get("href", "").startswith(("javascript:", "data:"))


@pytest.mark.parametrize("text", SCRIPTS)
def test_a_statement_cannot_inject_script(text):
    assert_inert(text)


@given(st.lists(st.sampled_from([*SCRIPTS, *"${}^_&`\n", "$$", r"\text{", r"\frac", r"\left(", r"\\"])).map("".join))
def test_nor_can_any_mixture(text):
    assert_inert(text)


@pytest.mark.parametrize(
    ("latex", "cause"),
    [
        (r"$\nonsense x$", r"\nonsense is unknown"),
        (r"$\frac{1}$", "lacks a part"),
        (r"$\sqrt{x$", "braces"),
        (r"$\left( x$", "missing right"),
        (r"$\begin{tabular}x\end{tabular}$", "tabular is unknown"),
        (r"$\newcommand{\a}{\a\a}\a$", "macros"),
        (r"$\frac{1}{2}", "pair of $ signs"),
    ],
)
def test_bad_maths_is_found_and_shown_as_typed(latex, cause):
    text = f"One.\n\nTwo\nthree {latex}"
    ((line, message),) = maths_faults(text)
    assert line == 4
    assert cause in message
    assert "<math" not in render_markdown(text)


def test_a_flood_of_formulas_is_refused():
    text = "$$ a\n\n" * 1000
    assert "at most 100" in maths_faults(text)[0].text
    assert render_markdown(text).count("$$ a") == 1000


def test_links_have_lines():
    assert links("[a](/a)\n\n- ![b](b.png) `[c](c)`") == [(1, "/a", False), (3, "b.png", True)]
