import jsonschema_rs
import pytest

from mljudge.authoring.scaffold import scaffold
from mljudge.content import bundled
from mljudge.content.files import by_slug, yaml_files
from mljudge.content.problem_file import problem_schema
from mljudge.content.problems import load_problem, parse_problem
from mljudge.content.tracks import load_tracks
from mljudge.content.yaml_reader import parse_yaml, read_yaml
from mljudge.domain.errors import InvalidContent
from mljudge.domain.problem import UNSTATED, Comparison, Limits
from tests.support.authoring import MSE, block, line_of


def read(text):
    return parse_problem(text, "mse", "mse.yaml")


def faults_of(text):
    with pytest.raises(InvalidContent) as caught:
        read(text)
    return caught.value.diagnostics


def with_starter(code, args="[]"):
    return f"title: T\nstatement: S\nsolution: x\nexamples: [{{args: {args}}}]\n{block('starter', code)}"


def test_defaults():
    problem = read(MSE)
    assert (problem.difficulty, problem.points, problem.bonus, problem.packages) == ("medium", 50, 10, ("numpy",))
    assert (problem.limits, problem.compare) == (Limits(2, 256), Comparison(1e-6, 1e-9))
    assert (problem.examples[0].expected, problem.tests[0].expected) == (4.5, UNSTATED)
    assert problem.signature.text == "mse(y: list[float], predicted: list[float]) -> float"


@pytest.mark.parametrize(
    ("typed", "field", "value"),
    [
        ("difficulty: Hard", "points", 100),
        ("difficulty: easy\npoints: 0", "points", 0),
        ("packages: []", "bonus", 0),
        ("packages: [sklearn]", "packages", ("numpy", "scikit-learn")),
        ("packages: NumPy", "packages", ("numpy",)),
        ("bonus: 3", "bonus", 3),
        ("minutes: 10", "minutes", "10"),
        ("topic: 1.10", "topic", "1.10"),
        ("topic: 2020-01-01", "topic", "2020-01-01"),
        ("hints: [No, true, 1e3]", "hints", ("No", "true", "1e3")),
        ("hints: Just one.", "hints", ("Just one.",)),
        ("hints:", "hints", ()),
        ("limits: {seconds: 5}", "limits", Limits(5, 256)),
        ("compare: {rtol: 1e-3, up_to: Order}", "compare", Comparison(rtol=1e-3, up_to="order")),
    ],
)
def test_keys_as_people_type_them(typed, field, value):
    assert getattr(read(f"{MSE}{typed}\n"), field) == value


def test_null_is_an_expected_value():
    assert read(MSE.replace("4.5", "null")).examples[0].expected is None


def test_a_numpy_solution_has_no_bonus():
    assert read(MSE.replace("solution: |\n", "solution: |\n  import numpy\n")).bonus == 0


def test_the_version_follows_the_content_but_not_the_line_ends():
    assert read(MSE).version == read("\ufeff" + MSE.replace("\n", "\r\n")).version != read(MSE + "bonus: 1").version
    assert read(MSE).version != parse_problem(MSE, "other").version


def test_mistakes_edit_the_solution():
    text = MSE + 'mistakes:\n- {says: A, replace: [" / len(y)", ""]}\n- {says: B, replace: [[a, c], ["** 2", 3]]}\n'
    first, second = read(text).mistakes
    assert first.code.endswith("zip(y, predicted))\n")
    assert "(c - b) 3 for c, b" in second.code


def test_the_entry_is_the_last_definition_unless_named():
    starter = "def first(): ...\nclass Last:\n    def __init__(self, k=3, *, seed): ..."
    signature = read(with_starter(starter, "{seed: 1}")).signature
    assert (signature.name, signature.is_class) == ("Last", True)
    assert [(p.name, p.required, p.keyword_only) for p in signature.parameters] == [
        ("k", False, False),
        ("seed", True, True),
    ]
    assert read(with_starter(starter) + "entry: first").signature.name == "first"


def test_a_starter_with_no_body_can_still_be_judged():
    assert read(MSE.replace("      ...", "      # your code")).signature.name == "mse"


@pytest.mark.parametrize(
    ("text", "at", "says"),
    [
        (MSE + "dificulty: easy", "dificulty", "Unknown key `dificulty`. Did you mean `difficulty`?"),
        (MSE.replace("expected", "expect"), "expect", "Did you mean `expected`?"),
        (MSE + "limits: {secs: 1}", "limits", "Did you mean `seconds`?"),
        (MSE + "  - {name: one, or two, args: [[1], [2]]}", "or two", "Put that text in quotes"),
        (MSE + "difficulty: medum", "medum", "Did you mean `medium`?"),
        (MSE + "packages: [torch]", "torch", "'numpy' or 'scikit-learn'"),
        (MSE + "points: many", "many", "`points` should be a valid integer."),
        (MSE + "hints:\n  - Note: this", "Note", "Item 1 of `hints` should be text. Put it in quotes"),
        (MSE.replace("title: Mean squared error\n", ""), "statement", "has no `title`"),
        (MSE + "  - {args: {y: [1]}}", "{y: [1]}", "needs a value for predicted"),
        (MSE + "  - {args: 3}", "args: 3", "should be a mapping from parameter names"),
        (MSE + "  - {expected: 1}", "expected: 1}", "either `args` or a `script`"),
        (MSE + "  - {script: x, expected: 1, raises: E}", "raises", "both `expected` and `raises`"),
        (MSE + "entry: other", "entry", "does not define `other`"),
        (MSE + "mistakes: [{says: A, replace: [absent, x]}]", "mistakes", "does not contain `absent`"),
        (MSE + "mistakes: [{says: A}]", "mistakes", "either `replace` or `code`"),
        ("- a", "a", "should hold `key: value` pairs"),
        ("", "", "The file is empty"),
    ],
    ids=lambda value: value[-24:],
)
def test_a_fault_has_its_line_and_mend(text, at, says):
    (fault,) = faults_of(text)
    assert says in str(fault)
    assert fault.line == line_of(text, at)


def test_faults_of_every_kind_come_together():
    text = MSE + "  - {args: []}\ncolour: red\npoints: -1\nmistakes: [{says: A}]"
    assert sorted(fault.line for fault in faults_of(text)) == [13, 14, 15, 16]


def test_loading_runs_no_code(tmp_path):
    mark = tmp_path / "ran"
    code = f"open({str(mark)!r}, 'w')\ndef f(a=open({str(mark)!r}, 'w')): ..."
    read(with_starter(code).replace("solution: x\n", block("solution", code)) + block("generate", code))
    assert "not a Python literal" in faults_of(MSE.replace("4.5", f"!py \"open({str(mark)!r}, 'w')\""))[0].message
    assert not mark.exists()


def test_finding_files(tmp_path):
    for name in ("a/Mean Error.yml", "b/c/mean-error.yaml", "z.YAML", ".git/x.yaml", ".#z.yaml", "notes.txt"):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(MSE)
    found, (clash,) = by_slug(yaml_files(tmp_path))
    assert [load_problem(path).slug for path in found.values()] == list(found) == ["mean-error", "z"]
    assert "Duplicate slug `mean-error`" in clash.message
    assert clash.file.endswith("mean-error.yaml")


def test_tracks_come_in_order(tmp_path):
    for slug, position in (("a", 2), ("b", 1)):
        (tmp_path / f"{slug}.yaml").write_text(f"title: T\nsummary: S\nposition: {position}\nproblems: [x, y]")
    assert [(track.slug, track.problems) for track in load_tracks(tmp_path)] == [("b", ("x", "y")), ("a", ("x", "y"))]


def test_the_schema_agrees_with_the_reader():
    schema = jsonschema_rs.validator_for(problem_schema())
    schema.validate(read_yaml(next(bundled.PROBLEMS.rglob("svm-hinge-loss.yaml"))).data)
    schema.validate(parse_yaml(scaffold("a")).data)
    for extra in ("colour: red", "difficulty: trivial", "limits: {seconds: 0}", "  - {args: 3}"):
        assert not schema.is_valid(parse_yaml(MSE + extra).data)
