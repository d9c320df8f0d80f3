"""What every bundled problem has, beyond what `mljudge check` asks of any problem."""

import re
from pathlib import Path

import pytest

from mljudge.content import bundled
from mljudge.content.files import slug_of, yaml_files
from mljudge.content.tracks import load_tracks
from mljudge.judge.suite import GENERATED_SIZES
from tests.support.catalogue import problem

SLUGS = [slug_of(path) for path in yaml_files(bundled.PROBLEMS)]


@pytest.mark.parametrize("slug", SLUGS)
def test_the_problem_is_complete(slug):
    found = problem(slug)
    assert found.generate
    assert len(found.examples) >= 2
    assert all(example.explanation for example in found.examples)
    assert len(found.examples) + len(found.tests) + len(GENERATED_SIZES) >= 12
    assert len(found.hints) in (2, 3)
    assert len(found.mistakes) >= 2
    assert "->" in found.starter


def test_each_problem_is_in_one_track_besides_the_interview_track():
    listed = [slug for track in load_tracks() if track.slug != "interview" for slug in track.problems]
    assert sorted(listed) == sorted(SLUGS)
    assert len(SLUGS) >= 170


def test_a_hundred_problems_are_checked_against_an_outside_authority():
    tests = "".join(path.read_text() for path in Path(__file__).parent.glob("*.py"))
    checked = set(re.findall(r'mark\.authority\("([\w-]+)"\)', tests))
    assert checked <= set(SLUGS)
    assert len(checked) >= 100
