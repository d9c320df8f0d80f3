"""The list, the account pages, the profile and the leaderboard."""

import json

import httpx
from playwright.sync_api import expect

from tests.support.browser import assert_accessible, assert_fits
from tests.support.editor import HINGE, editor, press, write
from tests.support.site import HINGE_RIGHT

PASSWORD = "a long enough phrase"


def assert_usable(page):
    assert_accessible(page)
    assert_fits(page)


def test_the_list_searches_as_you_type_and_follows_a_track(page, live):
    page.goto(live.url)
    assert_fits(page)
    page.keyboard.press("/")
    page.keyboard.type("LOSS svm hin")
    expect(page).to_have_url(f"{live.url}/problems?q=LOSS+svm+hin")
    expect(page.get_by_role("link", name="SVM hinge loss", exact=True)).to_be_visible()
    expect(page.locator("#announcer")).to_contain_text("problem")
    assert_accessible(page)
    page.get_by_label("Search problems").fill("<b>nothing</b>")
    expect(page.get_by_text("No problem matches")).to_be_visible()

    page.get_by_role("navigation", name="Tracks").get_by_role("link", name="Optimisation").click()
    expect(page.locator("h1")).to_have_text("Optimisation")
    first, second = page.locator("tbody th").all_inner_texts()[:2]
    page.get_by_role("link", name="Start", exact=True).click()
    expect(page.locator("h1")).to_have_text(first)
    page.get_by_role("link", name="Next", exact=True).click()
    expect(page.locator("h1")).to_have_text(second)
    write(page, "started = True")
    expect(page.get_by_text("Saved ✓")).to_be_visible()
    page.get_by_role("link", name="Back to the problems").click()
    page.get_by_role("link", name="Continue", exact=True).click()
    expect(editor(page)).to_have_text("started = True")


def test_the_chosen_theme_lasts(page, live):
    page.goto(f"{live.url}/login")
    assert_usable(page)
    press(page, "Switch between light and dark")
    page.goto(f"{live.url}/leaderboard")
    expect(page.locator("html")).to_have_css("color-scheme", "dark")


def test_an_account_from_sign_up_to_deletion(new_page, live, watch):
    page = new_page(timezone_id="Asia/Tokyo")
    page.goto(live.url + HINGE)
    write(page, HINGE_RIGHT)
    press(page, "Submit")
    expect(page.get_by_text("Saved ✓")).to_be_visible()
    page.locator("#guest-note").get_by_role("link").click()
    page.get_by_label("Username").fill("Learner 1")
    page.get_by_label("Password").fill(PASSWORD)
    assert_usable(page)
    press(page, "Create account")
    expect(page.locator("#solved")).to_be_visible()

    press(page, "Account: Learner 1")
    page.get_by_role("link", name="Profile").click()
    expect(page.locator(".stat dd:first-of-type")).to_have_text(["60", "1", "1", "1 day"])
    expect(page.locator(".medal.earned strong")).to_have_text(["First step"])
    expect(page.get_by_text("(Asia/Tokyo)")).to_be_visible()
    assert_usable(page)
    page.get_by_role("link", name="Leaderboard", exact=True).click()
    expect(page.locator("tr[aria-current]")).to_contain_text("Learner 1")
    assert_usable(page)

    page.get_by_role("link", name="settings", exact=True).click()
    page.get_by_label("on the leaderboard").uncheck()
    press(page, "Save")
    expect(page.get_by_text("Your profile is saved")).to_be_visible()
    assert_usable(page)
    assert "Learner 1" not in httpx.get(f"{live.url}/leaderboard").text

    page.get_by_role("link", name="API tokens").click()
    page.get_by_label("What is it for?").fill("Laptop")
    press(page, "Create token")
    headers = {"Authorization": f"Bearer {page.get_by_label('Your new token').input_value()}"}
    assert_usable(page)
    assert httpx.get(f"{live.url}/api/v1/me", headers=headers).json()["points"] == 60
    press(page, "Revoke Laptop")
    expect(page.get_by_text("The token is revoked")).to_be_visible()
    assert httpx.get(f"{live.url}/api/v1/me", headers=headers).status_code == 401

    page.get_by_role("link", name="Security").click()
    expect(page.get_by_text("This device")).to_be_visible()
    assert_usable(page)

    page.get_by_role("link", name="Your data").click()
    with page.expect_download() as download:
        page.get_by_role("link", name="Download my data").click()
    assert json.loads(download.value.path().read_bytes())["submissions"][0]["code"] == HINGE_RIGHT
    assert_usable(page)
    press(page, "Delete my account")
    page.get_by_label("Your password").fill(PASSWORD)
    press(page, "Delete for good")
    expect(page.locator("h1")).to_have_text("Your account is deleted")

    watch.allow("status of 401")
    page.goto(f"{live.url}/profile")
    expect(page.locator("h1")).to_have_text("Sign in first")
    assert_usable(page)
