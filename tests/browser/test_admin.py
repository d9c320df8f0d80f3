import socket

from playwright.sync_api import expect

from mljudge.services.monitoring import reporting
from tests.support.browser import assert_accessible, assert_fits


def click(page, role, name):
    page.get_by_role(role, name=name, exact=True).click()


def assert_usable(page):
    assert_accessible(page)
    assert_fits(page)


def test_an_admin_sees_the_workers_and_manages_an_account(live, page, watch):
    page.context.add_cookies([live.session_cookie("site-admin", "admin")])
    page.goto(f"{live.url}/admin")
    expect(page.get_by_role("alert")).to_contain_text("No worker is running")
    with reporting(live.site, serves=True, judges=True):
        click(page, "button", "Account: site-admin")
        click(page, "link", "Admin")
        expect(page.get_by_role("row", name=socket.gethostname())).to_contain_text("Worker")
    assert_usable(page)

    click(page, "link", "Users")
    click(page, "link", "Add a user")
    watch.allow("status of 409")
    page.get_by_label("Name").fill("SITE-ADMIN")
    page.keyboard.press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("is taken")
    assert_usable(page)
    page.get_by_label("Name").fill("added-by-admin")
    page.keyboard.press("Enter")
    assert "/set-password/" in page.get_by_label("One-time link").input_value()
    assert_usable(page)

    page.get_by_label("Role").select_option("Instructor")
    click(page, "button", "Change role")
    click(page, "button", "Disable")
    expect(page.get_by_role("button", name="Enable")).to_be_visible()
    click(page, "link", "Users")
    page.get_by_role("searchbox").fill("ADDED-BY")
    page.keyboard.press("Enter")
    expect(page.get_by_text("1 account", exact=True)).to_be_visible()
    expect(page.get_by_role("row", name="added-by-admin")).to_contain_text("Instructor Disabled")
    assert_usable(page)
