import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from mljudge.content.yaml_reader import LONG_CHARACTERS, decode, parse_yaml, read_yaml
from mljudge.content.yaml_values import MAX_BYTES
from mljudge.content.yaml_writer import flow
from mljudge.domain.errors import InvalidContent


def faults_of(text):
    with pytest.raises(InvalidContent) as caught:
        parse_yaml(text, "a.yaml")
    return caught.value.diagnostics


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("1e-6", 1e-6),
        ("1E3", 1000.0),
        ("-.5", -0.5),
        ("010", 10),
        ("1_000", 1000),
        ("0xff", 255),
        ("-.inf", -math.inf),
        ("No", "No"),
        ("on", "on"),
        ("True", True),
        ("~", None),
        ("2020-01-01", "2020-01-01"),
        ("1:30", "1:30"),
        ("'3'", "3"),
        ("!!str 3", "3"),
        ("!!float 3", 3.0),
        ('!py "{(1, 2): {3}}"', {(1, 2): {3}}),
        ("!py (1+2j, -inf, float('inf'), frozenset({1}), set())", (1 + 2j, -math.inf, math.inf, frozenset({1}), set())),
    ],
)
def test_a_scalar_means_what_people_mean_by_it(typed, meant):
    value = parse_yaml(f"a: {typed}").data["a"]
    assert (value, type(value)) == (meant, type(meant))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
def test_marks_and_line_ends_make_no_difference(encoding, ending):
    text = "a: |\n  café\n  two\nb: 1\n"
    assert parse_yaml(decode(text.replace("\n", ending).encode(encoding))) == parse_yaml(text)


def test_anchors_and_merges():
    data = parse_yaml("a: &base {x: [1], y: 2}\nb: {y: 3, <<: *base}\nc: *base").data
    assert data == {"a": {"x": [1], "y": 2}, "b": {"x": [1], "y": 3}, "c": {"x": [1], "y": 2}}


def test_lines_reach_inside_blocks():
    document = parse_yaml("# note\na:\n  - x\n  - code: |\n      one\n      two\n")
    assert document.line("a", 1, "code") == 4
    assert document.line("a", 1, "code", inner=2) == 6
    assert document.line("a", 0, "absent") == 3


BOMB = "a0: &a0 [x, x]\n" + "".join(f"a{i + 1}: &a{i + 1} [{f'*a{i}, ' * 9}]\n" for i in range(30))
TOWER = "a0: &a0 []\n" + "".join(f"a{i + 1}: &a{i + 1} [*a{i}]\n" for i in range(100))


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("a: 1\nb: 2\na: 3", 3, "Duplicate key `a`: it is also on line 1"),
        ("a:\n\tb: 1", 2, "tab"),
        ("a: |\n  x\n\ty\n", 3, "tab"),
        ("a:\xa01\nb: 2", 1, "no-break space"),
        ("```yaml\na: 1\n```", 1, "Markdown fence"),
        ("a: 1\nb: Note: this", 2, "in quotes"),
        ('a: "$\\sum$"', 1, "backslash"),
        ("a: [1, 2\nb: 3", 2, "starts on line 1"),
        ("a: 1\n---\nb: 2", 3, "second YAML document"),
        ("a: *none", 1, "no finished anchor"),
        ("a: &self [*self]", 1, "no finished anchor"),
        ("a: \x00", 1, "U+0000"),
        ("{[1]: 2}", 1, "cannot be a key"),
        ("a: !!python/object/apply:os.getcwd []", 1, "cannot be used"),
        ('a: !py "len([])"', 1, "not a Python literal"),
        pytest.param("a: " + "9" * 5000, 1, "not a number", id="long number"),
        pytest.param(BOMB, 8, "aliases written out", id="alias bomb"),
        pytest.param(TOWER, 64, "nested more than", id="nesting by aliases"),
        pytest.param("a: " + "[" * 100_000, 1, "nested more than", id="nesting"),
        pytest.param("#" * (MAX_BYTES + 1), None, "larger than 10 MB", id="size"),
    ],
)
def test_a_fault_is_named_with_its_line(text, line, cause):
    (fault,) = faults_of(text)
    assert (fault.file, fault.line) == ("a.yaml", line)
    assert cause in str(fault)


def test_a_file_that_is_not_text_or_not_there(tmp_path):
    with pytest.raises(InvalidContent, match="cannot be read"):
        read_yaml(tmp_path / "a.yaml")
    (tmp_path / "a.yaml").write_bytes("a: 1\nb: café au lait".encode("cp1252"))
    with pytest.raises(InvalidContent, match=r"a\.yaml:2: This is not UTF-8"):
        read_yaml(tmp_path / "a.yaml")


scalars = st.none() | st.booleans() | st.integers() | st.floats(allow_nan=False) | st.text() | st.binary(max_size=3)
keys = scalars | st.tuples(st.integers(), st.text())
values = st.recursive(
    scalars | st.sets(st.integers()) | st.sampled_from(["null", "true", "<<", "1e3", "a: b", "x" * 2000]),
    lambda inner: st.lists(inner) | st.dictionaries(keys, inner),
    max_leaves=8,
)


def test_a_long_integer_is_written_in_hex():
    assert parse_yaml(f"a: {flow(-1 << 20_000)}").data["a"] == -1 << 20_000


@given(values)
def test_what_is_written_is_read_back(value):
    assert parse_yaml(f"a: {flow(value)}").data["a"] == value


@given(
    st.lists(st.sampled_from([*"[]{}:,-?&*!|>#'\"%\n\t ", "a", "1", ": ", "!py ", "<<: ", "&a ", "*a"])).map("".join)
)
def test_any_text_is_read_or_refused_with_a_line(text):
    try:
        assert parse_yaml(text).text == text
    except InvalidContent as error:
        assert all(fault.line >= 1 and fault.mend for fault in error.diagnostics)


def test_a_long_file_is_read_as_a_short_one_is():
    padding = "#" * LONG_CHARACTERS
    text = "a: &row [1, 2.5, é]\nb: *row\nc: !py '{(1, 2): {3}}'\n"
    short, long = parse_yaml(text), parse_yaml(text + padding)
    assert (long.data, long.places) == (short.data, short.places)
    for faulty in ("a: 1\na: 2\n", "a: b: c\n"):
        assert faults_of(faulty + padding) == faults_of(faulty)
