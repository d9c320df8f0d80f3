"""A small term, from the roster to the export, with nothing done behind the pages' backs."""

import csv
from datetime import datetime

from playwright.sync_api import expect

from tests.support.browser import assert_accessible, assert_fits
from tests.support.courses import SECRET
from tests.support.editor import press, write
from tests.support.site import RIGHT

ROSTER = "Spring term\nFirst name;Surname;E-mail\nStudent;1;term1@example.org\n=Student;2;term2@example.org\n"
# It wrongly wants the size of the answer, as a student who drops the sign does.
FAULTY = SECRET.replace("return 2 * x", "return abs(2 * x)")
UNSIGNED = "def double(x): return abs(x + x)"
PLUS_TWO = "def double(x): return x + 2"
HOMEWORK = """\
title: Homework 1
opens: 2027-03-01
due: 2027-03-14 23:59
items: [term-double]
late: [{days: 1, credit: 50%}]
"""


def go(page, name):
    page.get_by_role("link", name=name, exact=True).last.click()


def choose(page, label, name, text):
    page.get_by_label(label).set_input_files({"name": name, "mimeType": "text/plain", "buffer": text.encode()})


def downloaded(page, control):
    with page.expect_download() as download:
        control.click()
    return list(csv.reader(download.value.path().read_text("utf-8-sig").splitlines()))


def publish(page, text):
    go(page, "Problems")
    choose(page, "YAML files", "term-double.yaml", text)
    press(page, "Check and publish")
    expect(page.get_by_text("is published as")).to_be_visible()


def submit(page, code):
    write(page, code)
    with page.expect_response("**/submissions*") as answer:
        press(page, "Submit")
    return answer.value.json()["verdict"]


def check(page):
    assert_accessible(page)
    assert_fits(page)


def test_a_term_runs_from_roster_to_export(live, page, new_page, set_clock):
    set_clock(datetime.fromisoformat("2027-03-13T12:00Z"))
    page.context.add_cookies([live.session_cookie("term-teacher", "instructor")])
    page.goto(f"{live.url}/courses")
    for name, value in {"slug": "term", "title": "Machine Learning", "timezone": "America/New_York"}.items():
        page.locator(f"input[name={name}]").fill(value)
    press(page, "Create the course")
    go(page, "Roster")
    choose(page, "CSV or xlsx file", "class.csv", ROSTER)
    press(page, "Preview")
    press(page, "Import 2 students")
    links = {row[1]: row[2] for row in downloaded(page, page.get_by_role("button", name="Download the links"))[1:]}
    publish(page, FAULTY)
    page.goto(f"{live.url}/courses/term/new-assignment?yaml=true")
    page.locator("[name=slug]").fill("hw1")
    page.locator("[name=source]").fill(HOMEWORK)
    press(page, "Save the assignment")

    first, second = students = new_page(), new_page()
    for student, address in zip(students, sorted(links), strict=True):
        student.goto(links[address])
        student.locator("input[name=password]").fill("a long enough password")
        student.keyboard.press("Enter")
        student.get_by_role("link", name="Homework 1").click()
        student.get_by_role("link", name="Secret doubling").click()
        assert submit(student, PLUS_TWO) == "wrong_answer"

    go(page, "Insight")
    expect(page.get_by_text("0% solved: 0 of 2 who tried")).to_be_visible()
    check(page)
    go(page, "Secret doubling")
    check(page)
    page.get_by_label("What should these students be told?").fill("You added 2, and should multiply by it.")
    press(page, "Name this mistake")
    expect(page.get_by_role("listitem").filter(has_text="You added 2")).to_contain_text("2 students")
    submit(first, "def double(n): return 1 + n + 1")
    expect(first.get_by_text("You added 2, and should multiply by it.", exact=True)).to_be_visible()

    set_clock(datetime.fromisoformat("2027-03-15T03:30Z"))
    assert submit(first, UNSIGNED) == "accepted"
    set_clock(datetime.fromisoformat("2027-03-15T04:30Z"))
    assert submit(second, RIGHT) == "wrong_answer"

    set_clock(datetime.fromisoformat("2027-03-17T12:00Z"))
    publish(page, SECRET)
    go(page, "Regrade Secret doubling")
    press(page, "Preview the regrade")
    moves = page.get_by_role("group", name="Who moves").locator("tbody tr")
    expect(moves).to_contain_text(["−100", "+50"])
    check(page)
    go(page, "Never lower a grade")
    expect(moves).to_have_count(1)
    page.get_by_label("Reason").fill("The tests dropped the sign")
    press(page, "Apply, never lowering a grade")
    go(page, "audit log")
    expect(page.get_by_text("The tests dropped the sign")).to_be_visible()

    go(page, "Gradebook")
    page.get_by_role("row", name="term1@").get_by_role("link").first.click()
    override = page.get_by_role("form", name="Override")
    override.get_by_label("Points").fill("90")
    override.get_by_label("Reason").fill("It drops the sign")
    press(page, "Override")
    go(page, "Gradebook")
    heading, *rows = downloaded(page, page.get_by_role("link", name="Export CSV"))
    assert {row[0]: float(row[heading.index("Homework 1")]) for row in rows} == {"Student 1": 90, "'=Student 2": 50}
