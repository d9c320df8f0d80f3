"""The problem page, used as a learner uses it."""

import gzip
import re

import pytest
from playwright.sync_api import expect

from tests.support.browser import assert_accessible, assert_fits
from tests.support.editor import HINGE, NO_BIAS, WITH_NUMPY, editor, press, write
from tests.support.site import HINGE_RIGHT


@pytest.fixture
def page(page, live):
    page.goto(live.url + HINGE)
    return page


def test_a_guest_learns_why_the_code_is_wrong_then_earns_the_bonus_and_keeps_it(page):
    result = page.locator("#result")
    expect(page.get_by_text("NumPy allowed · plain Python earns 10 bonus points")).to_be_visible()
    expect(page.get_by_text("Saved ✓")).to_be_hidden()

    write(page, NO_BIAS)
    press(page, "Run")
    expect(result).to_contain_text("Examples passed")
    press(page, "Submit")
    expect(result).to_contain_text("Wrong answer")
    expect(result).to_contain_text("You left the bias out of the score")
    expect(page.locator("#announcer")).to_contain_text(re.compile("Wrong answer.*You left the bias out"))
    assert_accessible(page)
    assert_fits(page)

    counterexample = page.locator(".counterexample pre").first.inner_text()
    press(page, "Use as custom input")
    expect(page.get_by_role("tab", name="Custom input")).to_have_attribute("aria-selected", "true")
    expect(page.locator("#custom-input")).to_have_value(counterexample)
    press(page, "Run")
    expect(page.locator("#custom-result")).to_contain_text(re.compile("Expected.*Got"))

    write(page, HINGE_RIGHT)
    press(page, "Run")
    expect(result).to_contain_text("Matches the solution")
    press(page, "Submit")
    expect(result).to_contain_text(re.compile(r"Accepted.*\+50 points.*\+10 bonus"))
    expect(page.locator("#viewer-points")).to_have_text("60")
    expect(page.get_by_text("Saved ✓")).to_be_visible()

    page.reload()
    expect(editor(page)).to_have_text(HINGE_RIGHT, use_inner_text=True)
    expect(page.locator("#solved")).to_be_visible()
    page.get_by_role("tab", name="Solution").click()
    expect(page.locator("#solution h2")).to_have_text(["In plain Python", "With NumPy"])
    page.get_by_role("link", name="Back to the problems").click()
    page.get_by_label("Status").select_option("Solved")
    expect(page.locator("tbody th")).to_have_text(["SVM hinge loss"])
    expect(page.get_by_role("img", name="Solved")).to_be_visible()


def test_an_error_shows_its_line_and_what_was_printed_as_text(page):
    write(page, "def svm_hinge_loss(X, y, w, b, C=1):\n    print('<img src=x>')\n    return 1 / 0\n")
    page.keyboard.press("Control+Enter")
    example = page.locator("#example-0")
    expect(example).to_contain_text("<img src=x>")
    expect(example).to_contain_text(re.compile("line 3.*ZeroDivisionError", re.S | re.I))
    expect(page.locator(".cm-faultyLine")).to_have_text("return 1 / 0")

    page.get_by_role("tab", name="Custom input").click()
    page.locator("#custom-input").fill("X = [[1]]\ny = [1]\nweights = [1]\nbias = 7")
    press(page, "Run")
    expect(page.locator("#custom-result")).to_contain_text("ZeroDivisionError")


def test_a_numpy_solution_is_told_which_line_cost_the_bonus(page):
    write(page, WITH_NUMPY)
    page.keyboard.press("Control+Shift+Enter")
    expect(page.locator("#result")).to_contain_text(re.compile(r"\+50 points.*Line 1 needs NumPy"))
    expect(page.locator("#viewer-points")).to_have_text("50")
    following = page.get_by_role("link", name="Next problem")
    title = following.get_attribute("title")
    following.click()
    expect(page.locator("h1")).to_have_text(title)


def test_history_shows_a_diff_and_restores_and_reset_can_be_undone(page):
    write(page, NO_BIAS)
    press(page, "Submit")
    expect(page.locator("#result")).to_contain_text("Wrong answer")
    write(page, NO_BIAS.replace("score = ", "score = bias + "))
    page.get_by_role("tab", name="Submissions").click()
    page.locator(".attempt summary").click()
    expect(page.locator(".diff del")).to_contain_text("score = bias + sum")
    expect(page.locator(".diff ins")).to_contain_text("score = sum")
    assert_accessible(page)
    press(page, "Restore")
    expect(editor(page)).to_have_text(NO_BIAS, use_inner_text=True)

    press(page, "Reset")
    expect(editor(page)).to_contain_text("Return half the squared norm")
    press(page, "Undo")
    expect(editor(page)).to_have_text(NO_BIAS, use_inner_text=True)


def test_hints_come_one_at_a_time_and_the_solution_states_its_cost(page, hinge):
    assert "Work out the two terms apart" not in page.content()
    press(page, "Show hint 1 of 3")
    expect(page.locator("#hints li")).to_have_count(1)
    press(page, "Show hint 2 of 3")
    expect(page.locator("#hints li")).to_have_count(2)
    page.reload()
    expect(page.locator("#hints li")).to_have_count(2)
    press(page, "Show hint 3 of 3")
    expect(page.locator("#next-hint")).to_be_hidden()

    page.get_by_role("tab", name="Solution").click()
    expect(page.locator("#solution")).to_contain_text("never earn you its 50 points or its 10 bonus points")
    assert "shortfalls.append" not in page.content()
    press(page, "Reveal and give up 60 points")
    expect(page.locator("#solution pre").first).to_have_text(hinge.solution)


def test_the_keyboard_leaves_the_editor_and_resizes_the_panes(page):
    editor(page).focus()
    page.keyboard.press("Tab")
    expect(editor(page)).to_be_focused()
    page.keyboard.press("Escape")
    page.keyboard.press("Tab")
    expect(page.get_by_role("separator", name="Height of the editor")).to_be_focused()

    statement, splitter = page.locator("#statement"), page.get_by_role("separator", name="Width of the description")
    before = statement.bounding_box()["width"]
    splitter.press("ArrowRight")
    assert statement.bounding_box()["width"] > before + 40
    splitter.hover()
    page.mouse.down()
    page.mouse.move(400, 400)
    page.mouse.up()
    page.reload()
    assert statement.bounding_box()["width"] == pytest.approx(400, abs=20)


def test_the_page_is_under_250_kb_and_its_assets_are_cached_for_good(new_page, live):
    page, responses = new_page(), []
    page.on("response", lambda response: responses.append(response))
    page.goto(live.url + HINGE)
    expect(page.locator("[data-widget] svg").first).to_be_visible()
    expect(page.get_by_role("link", name="Open lesson")).to_have_attribute("href", "/lessons/gradient-descent")
    page.evaluate("document.fonts.ready")
    html, *assets = responses
    assert all("immutable" in asset.headers["cache-control"] for asset in assets)
    sent = len(gzip.compress(html.body())) + sum(int(asset.headers["content-length"]) for asset in assets)
    assert 100_000 < sent < 250_000
