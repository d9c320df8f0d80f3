"""Class lists as they are really saved give the same students as a clean one."""

import csv
import io
import re
import zipfile
from contextlib import suppress

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mljudge.content.roster import Student, read_roster
from mljudge.content.spreadsheets import MAX_FILE_BYTES, MAX_ROWS, write_csv
from mljudge.domain.errors import InvalidInput, TooLarge

CLEAN = "Name,Email,Student ID\nÉlève Un,s1@example.org,00123\nSchüler Zwei,s2@example.org,04567\n"
EXPECTED = [("Élève Un", "s1@example.org", "00123"), ("Schüler Zwei", "s2@example.org", "04567")]
CANVAS = (
    "Student,ID,SIS User ID,SIS Login ID,Section,Quiz (81),Current Score\n"
    ",,,,,Manual Posting,\n"
    "    Points Possible,,,,,10.00,(read only)\n"
    '"Un, Élève",501,00123,s1@example.org,Lab A,7,70\n'
    '"Zwei, Schüler",502,04567,s2@example.org,Lab B,,\n'
    '"Student, Test",503,,0f1e2d3c4b5a,Lab A,,\n'
)
MOODLE = (
    '"First name","Last name","ID number",Institution,"Email address",Groups\n'
    "Élève,Un,00123,,s1@example.org,\nSchüler,Zwei,04567,,s2@example.org,\n"
)
quick = settings(max_examples=80)


def students(data, **options):
    roster = read_roster(data, **options)
    assert roster.errors == []
    return [(student.name, student.email, student.student_id) for student in roster.students.values()]


def workbook(build):
    book, out = openpyxl.Workbook(), io.BytesIO()
    build(book)
    book.save(out)
    return out.getvalue()


SAVED = {
    "clean": CLEAN.encode(),
    "byte-order mark": CLEAN.encode("utf-8-sig"),
    "Windows": CLEAN.replace(",", ";").replace("\n", "\r\n").encode("cp1252"),
    "Unicode text": CLEAN.replace(",", "\t").encode("utf-16"),
    "old Mac line ends": CLEAN.replace("\n", "\r").encode(),
    "separator line": ("sep=;\n" + CLEAN.replace(",", ";")).encode(),
    "title and empty rows": ("ML 101; spring,,\nEmail,office@example.org\n,,\n" + CLEAN + "\n,,\n").encode(),
    "other headings": CLEAN.replace("Name,Email,Student ID", " FULL_NAME , E-Mail Address ,student no.").encode(),
    "a form's questions": CLEAN.replace("Name,Email", "What is your name?,Your university e-mail").encode(),
    "a title that speaks of mail": ("Names and e-mails\n" + CLEAN).encode(),
    "Russian headings": CLEAN.replace("Name,Email", "ФИО,Адрес электронной почты").encode(),
    "Italian Moodle": MOODLE.replace('"First name","Last name"', "Nome,Cognome")
    .replace("Email address", "Indirizzo email")
    .encode("cp1252"),
    "Canvas with an assignment on mail": CANVAS.replace("Quiz", "Email filter").encode(),
    "repeated headings and rows": (CLEAN + CLEAN).encode(),
    "capitals and spaces": CLEAN.replace("s1@example.org", "\xa0S1@Example.ORG ").encode(),
    "ids forced to text": CLEAN.replace("00123", '="00123"').replace("04567", "'04567").encode(),
    "ids as floats": CLEAN.replace("00123", "00123.0").encode(),
    "Canvas": CANVAS.encode("utf-8-sig"),
    "Moodle": MOODLE.encode(),
    "name and surname": MOODLE.replace('"First name","Last name"', "Name,Surname").encode(),
    "German": MOODLE.replace('"First name","Last name","ID number"', "Vorname,Name,Matrikelnummer").encode(),
}


@pytest.mark.parametrize("way", SAVED)
def test_each_way_of_saving_gives_the_same_students(way):
    assert students(SAVED[way]) == EXPECTED


def test_a_workbook_keeps_leading_zeros_whether_text_or_a_number_format():
    def build(book):
        book.active.append(["Notes for the office"])
        sheet = book.create_sheet("Class")
        for row in (["ML 101"], [], ["Name", "Email", "ID"], EXPECTED[0], [], [*EXPECTED[1][:2], 4567]):
            sheet.append(row)
        sheet["C6"].number_format = "00000"

    assert students(workbook(build)) == EXPECTED
    assert list(read_roster(workbook(build)).students) == [4, 6]


def test_canvas_keys_are_kept_for_the_export():
    assert read_roster(CANVAS.encode()).students[4] == Student(
        name="Élève Un",
        email="s1@example.org",
        student_id="00123",
        section="Lab A",
        login="s1@example.org",
        canvas_id="501",
    )


def test_logins_become_addresses_only_with_a_domain():
    logins = CANVAS.replace("@example.org", "").encode()
    assert "e-mail domain" in read_roster(logins).errors[0].message
    assert students(logins, email_domain="@example.org") == EXPECTED


def test_another_code_page_can_be_named():
    assert (
        students("Name;Email\nСтудент Один;s1@example.org".encode("cp1251"), encoding="cp1251")[0][0] == "Студент Один"
    )


def test_each_bad_row_is_named_and_the_rest_are_read():
    roster = read_roster(
        b"Name,Email,ID,Role\nStudent 1,s1@example.org,1\nStudent 2,,2\nStudent 3,s3.example.org,3\n"
        b"Student 4,s1@example.org,4\nStudent 5,s5@example.org,1\nStudent 6,s6@example.org,1.23457E+11\n"
        b'Staff 1,t@example.org,7,Teacher\n"Student 8,s8@example.org,8\nStudent 9,s9@example.org,9\n'
    )
    assert list(roster.students) == [2]
    causes = {3: "missing", 4: "@-sign", 5: "row 2", 6: "id 1 is on row 2", 7: "rounded", 9: "quotation mark"}
    assert [error.row for error in roster.errors] == list(causes)
    assert all(causes[error.row] in error.message for error in roster.errors)
    assert roster.notes == ["Row 8 was left out: its role is Teacher."]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "Email"),
        (b"Student 1,s1@example.org", "headings"),
        (b"Name,Email\n", "no students"),
        (b"PK\x03\x04 cut short", "xlsx"),
        (b"\xd0\xcf\x11\xe0", "old .xls"),
    ],
)
def test_a_file_with_no_students_says_why(data, cause):
    with pytest.raises(InvalidInput, match=cause):
        read_roster(data)


def test_oversized_files_are_refused():
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("sheet.xml", bytes(26 << 20))
    for data in (bytes(MAX_FILE_BYTES + 1), packed.getvalue(), b"Email\n" + b"\n" * MAX_ROWS + b"s1@example.org"):
        with pytest.raises(TooLarge):
            read_roster(data)


@quick
@given(
    st.lists(
        st.from_regex(r"[A-ZÉÖ][a-zéèüßñøçš’,;\"]{1,8} [A-Z][a-zäó]{1,8}", fullmatch=True).filter(
            lambda name: not re.search("[À-ÿ]{4}", name)  # that is how Cyrillic looks in the wrong encoding
        ),
        min_size=1,
        max_size=3,
    ),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "cp1252"]),
    st.sampled_from(",;\t"),
)
def test_names_survive_any_encoding_and_separator(names, encoding, separator):
    rows = [(name, f"s{index}@example.org", "") for index, name in enumerate(names)]
    out = io.StringIO()
    csv.writer(out, delimiter=separator).writerows([("Name", "Email", "ID"), *rows])
    assert students(out.getvalue().encode(encoding)) == rows


@quick
@given(st.binary(max_size=60))
def test_any_bytes_give_a_roster_or_a_message(tail):
    with suppress(InvalidInput):
        roster = read_roster(b"Name,Email\nStudent 1,s1@example.org\n" + tail)
        assert roster.students[2].email == "s1@example.org"


@quick
@given(st.sampled_from(["=", "+", "-", "@", "\t", "\r", " ="]), st.text(st.characters(codec="utf-8", min_codepoint=1)))
def test_exported_text_is_never_a_formula(start, rest):
    (row,) = csv.reader(io.StringIO(write_csv([[start + rest, "Student 1", -1.5]]).decode("utf-8-sig"), newline=""))
    assert row == ["'" + start + rest, "Student 1", "-1.5"]


@pytest.mark.parametrize(
    ("name", "encoding"), [("Ученик Один", "cp1251"), ("Schüler Zwei", "mac_roman"), ("Słuchacz", "cp1250")]
)
def test_a_name_in_another_encoding_is_an_error_until_that_is_chosen(name, encoding):
    data = f"Name,Email\n{name},s1@example.org".encode(encoding)
    assert "Choose the file's encoding" in read_roster(data).errors[0].message
    assert students(data, encoding=encoding) == [(name, "s1@example.org", "")]
