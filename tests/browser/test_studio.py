import httpx
from playwright.sync_api import expect

from mljudge.services.courses import management
from tests.support.authoring import WEAK_HINGE
from tests.support.browser import assert_accessible, assert_fits
from tests.support.editor import press
from tests.support.site import add_user


def test_from_an_upload_to_a_published_problem_and_back(live, page, watch, tmp_path):
    page.context.add_cookies([live.session_cookie("studio-author", "instructor")])
    page.goto(f"{live.url}/problems/double")
    page.get_by_role("link", name="Studio").click()
    page.get_by_role("link", name="New problem").click()
    preview, findings = page.get_by_role("region", name="Preview"), page.get_by_role("region", name="Findings")
    expect(preview.locator("math")).to_be_visible()

    (tmp_path / "Studio Hinge.yml").write_text(WEAK_HINGE + "topik: Margins", newline="\r\n", encoding="utf-8-sig")
    with page.expect_file_chooser() as choosing:
        press(page, "Upload")
    choosing.value.set_files(tmp_path / "Studio Hinge.yml")
    expect(page.get_by_label("Slug")).to_have_value("studio-hinge")
    expect(findings).to_contain_text("Did you mean topic?")
    watch.allow("status of 422")
    press(page, "Publish")
    expect(findings).to_contain_text("Not published")

    press(page, "Line 18")
    page.keyboard.press("Shift+Home")
    page.keyboard.press("Delete")
    page.keyboard.insert_text("topic: Margins")
    expect(preview).to_contain_text("Margins")
    page.reload()
    expect(page.get_by_text("kept your unpublished changes")).to_be_visible()
    expect(preview).to_contain_text("Margins")

    press(page, "Check")
    expect(findings).to_contain_text("ignores bias")
    assert_accessible(page)
    assert_fits(page)
    offers = findings.get_by_role("button", name="Add this case")
    for _ in range(offers.count()):
        offers.first.click()
    press(page, "Check")
    expect(findings).to_contain_text("Proved: 0 errors")
    press(page, "Publish")
    expect(findings.get_by_role("link", name="Open the problem")).to_have_attribute("href", "/problems/studio-hinge")
    with page.expect_download() as downloading:
        press(page, "Download")
    text = downloading.value.path().read_text()
    assert "bias: 2" in text

    page.get_by_role("link", name="Back to your problems").click()
    assert_accessible(page)
    assert_fits(page)
    with page.expect_download() as downloading:
        page.get_by_role("link", name="Download Hinge loss").click()
    assert downloading.value.path().read_text() == text
    press(page, "Unpublish Hinge loss")
    press(page, "Publish Hinge loss")
    press(page, "Unpublish Hinge loss")
    expect(page.get_by_text("Unpublished")).to_be_visible()
    page.get_by_role("link", name="Hinge loss", exact=True).click()
    expect(preview).to_contain_text("Margins")
    expect(page.get_by_text("kept your unpublished changes")).to_be_hidden()


def test_an_instructor_with_a_course_must_choose_who_sees_a_problem(live, page):
    management.create(live.site, add_user(live.site, "studio-teacher", "instructor"), "studio-course", "UTC", "Exams")
    page.context.add_cookies([live.session_cookie("studio-teacher", "instructor")])
    page.goto(f"{live.url}/studio/new")
    page.get_by_label("Slug").fill("studio-exam")
    press(page, "Publish")
    expect(page.get_by_role("alert")).to_contain_text("Choose who can see it")
    assert_fits(page)
    page.get_by_label("Who can see it").select_option(label="Private to Exams")
    press(page, "Publish")
    expect(page.get_by_role("link", name="Open the problem")).to_be_visible()
    assert httpx.get(f"{live.url}/api/v1/problems/studio-exam").status_code == 404
