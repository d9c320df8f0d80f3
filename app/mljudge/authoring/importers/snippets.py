"""A snippet that prints becomes a case whose result is the values that it would have printed."""

import ast
import textwrap
from collections.abc import Collection, Iterator
from contextlib import suppress
from typing import Any, NamedTuple

from mljudge.authoring.importers import names
from mljudge.authoring.importers.comparisons import loosest
from mljudge.authoring.importers.draft import SetAside
from mljudge.authoring.importers.printed_text import agreement
from mljudge.authoring.importers.reference import Reference
from mljudge.authoring.importers.snippet_answers import compares, split_answers
from mljudge.domain.problem import Case, Comparison
from mljudge.judge.compare import matches
from mljudge.judge.display import show
from mljudge.judge.generation import is_plain

_CAPTURED = """\
import contextlib, io
with contextlib.redirect_stdout(io.StringIO()) as _stdout:
{body}
_stdout.getvalue().split()"""


class Snippet(NamedTuple):
    case: Case
    compare: Comparison
    note: str | None = None


def convert_snippet(reference: Reference, code: str, output: str, what: str) -> Snippet:
    """`code` has its imports. Raises SetAside unless the reference solution gives `output`."""
    tree = names.parse(code, what)
    if output.strip():
        tree = _printing(tree)
    script, value = _observe(reference, tree, what)
    note = None
    if not (compare := agreement(value, output)):
        script = _captured(code)
        words = reference.evaluate(script, what)
        if not agreement(words, output):
            got, wanted = show(value, 120), show(output.strip(), 120)
            raise SetAside(f"{what} expects {wanted}, but the reference solution gives {got}.")
        value, compare, note = words, Comparison(), f"{what} compares the words that the code prints."
    defined = names.defined(reference.solution)
    if split := split_answers(tree, defined, what):
        if note:
            raise SetAside(f"{what} holds its own answer, and also needs the text that the code prints.")
        compare = loosest([compare, split.compare])
        script, value = _observe(reference, split.observing, what)
        answer = _observe(reference, split.answering, what)[1]
        # They differ if the comparison was false, or was broadcast. The reference's value is then the answer.
        value = answer if matches(value, answer, compare) else value
    if not note and compares(script, defined):
        note = f"{what} makes a comparison in its script, which runs beside the learner's code."
    args = _arguments(reference, script)
    return Snippet(Case(args, script if args is None else None, value), compare, note)


def _is_print(node: ast.AST) -> bool:
    return isinstance(node, ast.Call) and ast.unparse(node.func) == "print"


def _printing(tree: ast.Module) -> ast.Module:
    """A snippet with no `print` shows its last expression, as a prompt would."""
    match tree.body:
        case [*before, ast.Expr(last)] if not any(map(_is_print, ast.walk(tree))):
            return ast.Module([*before, ast.Expr(ast.Call(ast.Name("print", ast.Load()), [last], []))], [])
    return tree


def _captured(code: str) -> str:
    tree = ast.parse(_CAPTURED.format(body="    pass"))
    for node in tree.body:
        if isinstance(node, ast.With):
            node.body = ast.parse(code).body or node.body
    return ast.unparse(tree)


def _observe(reference: Reference, tree: ast.Module, what: str) -> tuple[str, Any]:
    """The script, and its value. An object that is not plain data is taken as the text that it prints."""
    script = _script(tree)
    value = reference.evaluate(script, what)
    if is_plain(value):
        return script, value
    numbered = reference.evaluate(_script(tree, numbered=True), what)
    script = _script(tree, as_text={number for number, item in numbered if not is_plain(item)})
    return script, reference.evaluate(script, what)


def _script(tree: ast.Module, as_text: Collection[int] = (), numbered: bool = False) -> str:
    """With `numbered`, each value comes paired with the number of the expression that gave it."""
    count = 0

    def values(call: ast.Call) -> Iterator[str]:
        nonlocal count
        for part in (part for argument in call.args for part in _parts(argument)):
            count += 1
            text = ast.unparse(part)
            yield f"({count}, {text})" if numbered else f"str({text})" if count in as_text else text

    def collect(node: ast.AST) -> ast.AST | None:
        if not (isinstance(node, ast.Call) and _is_print(node)):
            return None
        return names.expression(f"_printed.extend(_copy([{', '.join(values(node))}]))")

    prints = [node for node in ast.walk(tree) if _is_print(node)]
    match tree.body:
        case [*before, ast.Expr(ast.Call() as last)] if prints == [last]:
            texts = list(values(last))
            result = texts[0] if len(texts) == 1 and not numbered else f"[{', '.join(texts)}]"
            return names.join(*map(ast.unparse, before), result)
    # Copied, because what was printed may be changed in place afterwards.
    body = ast.unparse(names.rewritten(tree, collect))
    return names.join("from copy import deepcopy as _copy", "_printed = []", body, "_printed")


def _parts(printed: ast.expr) -> list[ast.expr]:
    """The values in one argument of `print`, less what only serves to spell them."""
    match printed:
        case ast.Call(ast.Attribute(array, "tolist"), [], []):
            return [array]
        case ast.Starred(items):
            return [ast.List([ast.Starred(items)])]
        case ast.FormattedValue(value, format_spec=None):
            return _parts(value)
        case ast.FormattedValue():
            return [ast.JoinedStr([printed])]
        case ast.JoinedStr(pieces) if any(isinstance(p, ast.FormattedValue) and not p.format_spec for p in pieces):
            return [part for piece in pieces for part in _parts(piece)]
    return [printed]


def _arguments(reference: Reference, script: str) -> dict[str, Any] | None:
    """If the script only calls the entry on literals."""
    match [s for s in ast.parse(script).body if not isinstance(s, ast.Import | ast.ImportFrom)]:
        case [ast.Expr(ast.Call(ast.Name(reference.entry), positional, keywords))]:
            with suppress(ValueError, TypeError):
                by_name = {each.arg: ast.literal_eval(each.value) for each in keywords if each.arg}
                if len(by_name) == len(keywords):
                    return reference.named(list(map(ast.literal_eval, positional)), by_name)
    return None


def dedented(code: str) -> str:
    """Snippets pasted from a function keep its indentation, on every line or on all but the first."""
    first, _, rest = code.partition("\n")
    for attempt in (
        code,
        textwrap.dedent(code),
        f"{first.strip()}\n{textwrap.dedent(rest)}",
        code.replace("\\n", "\n"),
    ):
        with suppress(SetAside):
            names.parse(attempt, "")
            return attempt
    return code
