"""No typing is lost, whichever device it is on and whatever the server is doing."""

from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from tests.support.editor import HINGE, editor, press, write
from tests.support.site import serving


@pytest.fixture
def device(new_page, live, request):
    cookie = live.session_cookie(request.node.name[:60])

    def open_problem():
        page = new_page()
        page.context.add_cookies([cookie])
        page.goto(live.url + HINGE)
        return page

    return open_problem


def save(page, code):
    write(page, code)
    expect(page.locator("#save-state")).not_to_have_text("Saved ✓")
    expect(page.locator("#save-state")).to_have_text("Saved ✓")


def test_a_stale_tab_asks_before_it_overwrites(device, watch):
    watch.allow("status of 409")
    laptop, phone = device(), device()
    save(laptop, "newer = 1")

    write(phone, "stale = 1")
    expect(phone.get_by_role("alert")).to_contain_text("A newer draft was saved")
    phone.get_by_text("Show what the newer draft changes").click()
    expect(phone.locator(".diff ins")).to_have_text("newer = 1")
    laptop.reload()
    expect(editor(laptop)).to_have_text("newer = 1")

    press(phone, "Keep this one")
    expect(phone.get_by_text("Saved ✓")).to_be_visible()
    write(laptop, "behind = 1")
    press(laptop, "Load the newer draft")
    expect(editor(laptop)).to_have_text("stale = 1")
    press(laptop, "Undo")
    expect(laptop.get_by_text("Saved ✓")).to_be_visible()

    phone.evaluate("dispatchEvent(new Event('focus'))")
    expect(editor(phone)).to_have_text("behind = 1")


def test_typing_while_the_server_is_down_is_saved_when_it_is_back(page, site, watch):
    watch.allow("net::ERR_")
    with serving(site) as first:
        page.goto(first.url + HINGE)
    port = urlsplit(first.url).port
    write(page, "offline = 1")
    expect(page.get_by_role("alert")).to_contain_text("kept in this browser")
    with serving(site, port):
        expect(page.get_by_text("Saved ✓")).to_be_visible(timeout=20_000)

    write(page, "offline = 2")
    expect(page.locator("#save-state")).to_have_text("Not saved yet")
    context = page.context
    page.close()
    with serving(site, port):
        page = context.new_page()
        page.goto(first.url + HINGE)
        expect(page.get_by_text("Saved ✓")).to_be_visible()
        assert page.request.get(f"{first.url}/api/v1{HINGE}/draft").json()["code"] == "offline = 2"


def test_a_save_whose_answer_is_lost_is_no_conflict(device, watch):
    watch.allow("ERR_CONNECTION_RESET", "status of 409")
    page = device()
    page.route("**/draft", lambda route: (route.fetch(), route.abort("connectionreset")), times=1)
    write(page, "first = 1")
    expect(page.locator("#save-state")).to_have_text("Not saved yet")
    write(page, "second = 2")
    expect(page.get_by_text("Saved ✓")).to_be_visible()
    page.reload()
    expect(editor(page)).to_have_text("second = 2")


def test_a_submission_whose_answer_is_lost_counts_once(device, live, watch):
    watch.allow("ERR_CONNECTION_RESET")
    page = device()
    assert page.evaluate("document.documentElement.scrollHeight === innerHeight")
    page.route("**/submissions", lambda route: (route.fetch(), route.abort("connectionreset")), times=1)
    for shown in ("cannot be reached", "Wrong answer"):
        press(page, "Submit")
        expect(page.locator("#result")).to_contain_text(shown)
    assert page.request.get(f"{live.url}/api/v1/submissions").json()["total"] == 1
    with page.expect_response("**/submissions"):
        press(page, "Submit")
    assert page.request.get(f"{live.url}/api/v1/submissions").json()["total"] == 2


def test_a_tab_left_open_after_signing_out_keeps_its_typing_for_the_account(device, watch):
    watch.allow("status of 401", "status of 409")  # the closing page may still save
    page = device()
    save(page, "mine = 1")
    cookies = page.context.cookies()
    page.context.clear_cookies()
    write(page, "mine = 2")
    expect(page.get_by_role("alert")).to_contain_text("signed out")

    page.context.add_cookies(cookies)
    page.reload()
    expect(editor(page)).to_have_text("mine = 2")
    expect(page.get_by_text("Saved ✓")).to_be_visible()
