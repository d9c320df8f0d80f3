"""Reading a lesson, and what `mljudge check` proves of it."""

import re
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mljudge.authoring.lessons import check_lesson
from mljudge.authoring.prose import Known
from mljudge.content import lesson_library
from mljudge.content.lessons import load_lesson, parse_lesson
from mljudge.content.yaml_reader import parse_yaml
from mljudge.domain.errors import InvalidContent
from mljudge.domain.lesson import KINDS, Cue, Question
from mljudge.domain.widgets import WIDGETS
from tests.support.lessons import SAMPLE, TRANSCRIPT, write_sample

KNOWN = Known(problems={"svm-hinge-loss"}, lessons={"gradient-descent"})
MANUAL = (Path(__file__).parents[2] / "docs/lessons.md").read_text()
CUES = (
    Cue(0, "It starts dark & still."),
    Cue(1.5, "Then it turns grey (slowly), and waits."),
    Cue(3, "The dark is gone: 1 < 2, &lt;."),
)


@pytest.fixture
def sample(tmp_path):
    return write_sample(tmp_path)


def test_a_lesson_with_every_kind_of_block_passes(judge, sample):
    assert check_lesson(judge, sample, KNOWN) == []


def test_a_number_as_a_choice_keeps_its_spelling(sample):
    assert [choice.text for choice in load_lesson(sample).find(Question, "larger").choices] == ["1.10", "1.2"]


@pytest.mark.parametrize(
    ("old", "new", "line_with", "says"),
    [
        ("- problem: svm", "- porblem: svm", "porblem", "A block needs one of these keys"),
        ("xp: 5", "px: 5", "px: 5", "Unknown key `px`"),
        ("id: two", "id: larger", "id: larger\n        prints", "is used on line 20 too"),
        ("- right: 1.2", "- wrong: 1.2", "choices:", "exactly one `right`"),
        ("{right: B}]", "{right: A}]", "{right: A}]", "same text"),
        ("widget: gradient-descent", "widget: nope", "widget: nope", "Choose from: gradient-descent"),
        ("{start: -3}", "{begin: -3}", "begin", "Its options are: start, rate, x, y"),
        ("{start: -3}", "{rate: 9}", "rate: 9", "less than or equal to 1.2"),
        ("{start: -3}", "{start: 0}", "start: 0", "nothing to descend"),
        ("goal: update", "goal: updat", "goal:", "Its goals are: update"),
        ("xp: 5", "goal: update", "goal:", "no widget above"),
        ("xp: 5", "prints: x", "prints:", "no cell above"),
        ("video: clip.webm", "video: gone.webm", "gone", "no media file `gone.webm`"),
        ("video: clip.webm", "video: clip.vtt", "video:", "must be one of: .m4v"),
        ("transcript: clip.vtt", 'transcript: "a\\0.vtt"', "transcript:", "no media file"),
        ("figures/dot.svg", "figures/gone.svg", "gone", "gone.svg"),
        ("figures/dot.svg", "sample.yaml", "sample.yaml", "sample.yaml"),
        ("\\frac12", "\\farc12", "farc", "does not render"),
        ("Too small.", "$\\nope$", "nope", "does not render"),
        ("SECRET recap.", "See [it](/lessons/gone).", "gone", "gone"),
        ("[gradient-descent]", "[gone]", "gone", "no lesson `gone`"),
        ("problem: svm-hinge-loss", "problem: gone", "gone", "no problem `gone`"),
        (", count)", ", cuont)", "cuont", "NameError"),
        ('["= 1", "= 2"]', '["= 7", "= 2"]', "= 7", "does not contain `= 7`"),
        ('["= 1", "= 2"]', '["= 1", "= 3"]', "= 3", "It ends with `count is 3`"),
        ('        replace: ["= 1", "= 2"]\n', "", "prints:", "Add `replace"),
        ("prints: count is 2", "prints: count is", "replace:", "before any edit"),
    ],
)
def test_a_fault_is_reported_at_its_line(judge, sample, old, new, line_with, says):
    text = SAMPLE.replace(old, new)
    sample.write_text(text)
    (fault,) = check_lesson(judge, sample, KNOWN)
    assert says in str(fault)
    assert fault.line == text[: text.index(line_with)].count("\n") + 1


def test_a_goal_that_the_slider_cannot_meet_is_refused(sample):
    sample.write_text(SAMPLE.replace("{start: -3}", "{x: 0.5}").replace("goal: update", "goal: diverge"))
    with pytest.raises(InvalidContent, match="Its goals are: update, converge"):
        load_lesson(sample)


def test_points_that_no_line_separates_are_refused(sample):
    crossed = "widest-street\n        options: {points: [[0, 0, 1], [1, 1, 1], [0, 1, -1], [1, 0, -1]]}"
    sample.write_text(SAMPLE.replace("gradient-descent\n        options: {start: -3}", crossed))
    with pytest.raises(InvalidContent, match="No straight line separates"):
        load_lesson(sample)


@pytest.mark.parametrize("saved", [TRANSCRIPT, "\ufeff" + TRANSCRIPT.replace("\n", "\r\n")])
def test_a_transcript_is_plain_text_with_times(sample, saved):
    sample.with_name("clip.vtt").write_bytes(saved.encode())
    assert load_lesson(sample).transcripts == {"clip.vtt": CUES}


@pytest.mark.parametrize("saved", [b"", b"WEBVTT\n", b"1\n00:00:01,000 --> 00:00:02,000\nSubRip\n", b"WEBVTT\n\n\xff"])
def test_a_broken_transcript_is_named(sample, saved):
    sample.with_name("clip.vtt").write_bytes(saved)
    with pytest.raises(InvalidContent, match=r"sample.yaml:13: clip\.vtt"):
        load_lesson(sample)


def test_any_edit_gives_a_lesson_or_diagnostics(sample):
    lines = SAMPLE.splitlines()

    @settings(max_examples=80)
    @given(st.integers(0, len(lines) - 1), st.sampled_from(["", "[]", "{}", "[[1]]", "{1: 2}", "-1", ".nan", "true"]))
    def edit(index, value):
        edited = [*lines[:index], f"{lines[index].partition(':')[0]}: {value}", *lines[index + 1 :]]
        try:
            assert parse_lesson(parse_yaml("\n".join(edited)), sample).blocks
        except InvalidContent as error:
            assert all(fault.line for fault in error.diagnostics)

    edit()


def test_an_edit_shows_without_a_restart_and_a_slip_keeps_the_last_good_version(sample, monkeypatch, caplog):
    monkeypatch.setattr(lesson_library, "RESCAN_S", 0)
    library = lesson_library.Library(sample.parent)
    assert list(library.lessons()) == ["gradient-descent", "support-vector-machines", "svm-optimization", "sample"]
    sample.write_text(SAMPLE.replace("A <sample>", "Edited"))
    assert library.lessons()["sample"].title == "Edited"
    sample.write_text("title: [")
    assert library.lessons()["sample"].title == "Edited"
    assert "sample.yaml:1" in caplog.text
    sample.unlink()
    assert "sample" not in library.lessons()


def test_the_manuals_example_passes(judge, tmp_path):
    path = tmp_path / "means.yaml"
    path.write_text(re.search(r"```yaml\n(.*?)```", MANUAL, re.S)[1])
    assert check_lesson(judge, path, KNOWN) == []


def test_the_manual_names_every_block_widget_option_and_goal():
    names = [f"{kind}:" for kind in KINDS]
    for widget, options in WIDGETS.items():
        names += [widget, *options.model_fields, *options().goals]
    assert [name for name in names if f"`{name}" not in MANUAL] == []
