"""The scripts of the courses' pages: the roster's preview, the assignment form, and the count of attempts."""

from playwright.sync_api import expect

from mljudge.services.courses import assignments, management, members
from tests.support.browser import assert_accessible, assert_fits
from tests.support.courses import SECRET
from tests.support.site import add_problem, add_user


def open_course(live, page, slug):
    seat = management.create(live.site, add_user(live.site, f"{slug}-teacher", "instructor"), slug, "Europe/London")
    page.context.add_cookies([live.session_cookie(f"{slug}-teacher")])
    return seat


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def test_a_roster_is_previewed_imported_and_trimmed(live, page):
    seat = open_course(live, page, "rostered")
    page.goto(f"{live.url}/courses/rostered/roster")
    roster = b"Name;Email\nStudent 1;rostered1@example.org\nStudent 2;nowhere\n"
    page.get_by_label("CSV or xlsx file").set_input_files({"name": "a.csv", "mimeType": "text/csv", "buffer": roster})
    press(page, "Preview")
    expect(page.get_by_role("alert")).to_contain_text("Row 3: “nowhere” is not an e-mail address")
    assert members.students(live.site, seat) == []
    assert_accessible(page)
    assert_fits(page)
    press(page, "Import 1 student")
    with page.expect_download() as download:
        press(page, "Download the links")
    assert f'"rostered1@example.org","{live.url}/set-password/' in download.value.path().read_text()
    press(page, "Remove Student 1")
    press(page, "Remove from the course")
    expect(page.get_by_text("0 students.")).to_be_visible()


def test_the_form_says_why_a_public_problem_is_practice_and_attempts_count_down(live, page, new_page):
    seat = open_course(live, page, "formed")
    add_problem(live.site, "formed-secret", SECRET, course_id=seat.course.id)
    page.goto(f"{live.url}/courses/formed/new-assignment")
    page.get_by_label("Title").fill("Homework 1")
    page.get_by_label("Opens").fill("2020-01-01T09:00")
    page.get_by_label("Attempts for each problem").fill("2")
    press(page, "Add a late step")
    page.get_by_label("Add a problem or a lesson").select_option("problem:double")
    press(page, "Add")
    expect(page.locator("#public-warning")).to_be_visible()
    assert_accessible(page)
    assert_fits(page)
    press(page, "Remove this item")
    expect(page.locator("#public-warning")).to_be_hidden()
    page.get_by_label("Add a problem or a lesson").select_option("problem:formed-secret")
    press(page, "Save the assignment")
    expect(page.get_by_text("50% until")).to_be_visible()
    assert assignments.named(live.site, seat, "homework-1").problems == ["formed-secret"]

    student = new_page()
    student.context.add_cookies([live.session_cookie("formed-student")])
    members.set_role(live.site, seat, "formed-student", "student")
    student.goto(f"{live.url}/problems/formed-secret")
    expect(student.locator("#course-banner")).to_contain_text("Attempts left: 2 of 2")
    student.get_by_role("button", name="Submit").click()
    expect(student.locator("#course-banner")).to_contain_text("Attempts left: 1 of 2")
