"""Finds the students in a class list, as Excel, Canvas, Moodle or a registrar's office saves it."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache
from itertools import islice

from email_validator import EmailNotValidError, validate_email

from mljudge.content.spreadsheets import Sheet, read_sheets
from mljudge.domain.errors import InvalidInput

MAX_FIELD_LENGTH = 100
_HEADER_WITHIN_ROWS = 50

# Headings without spaces or punctuation. Where a file has two, the earlier one here wins.
_SPELLINGS = {
    "email": "email emailaddress studentemail studentemailaddress primaryemail universityemail schoolemail "
    "campusemail emailid mail mailaddress emailadresse emailadres courriel adressedecourriel adresseemail "
    "adresseelectronique mel correo correoelectronico direcciondecorreo epost epostadress epostadresse eposta "
    "epostaadresi sahkopostiosoite адресэлектроннойпочты почта メール メールアドレス 电子邮件 电子邮件地址 邮箱 이메일",
    "login": "sisloginid loginid login username netid",
    "name": "fullname studentname name displayname student learner participant sortablename nombrecompleto "
    "nombreyapellidos apellidosynombre nomcomplet nomprenom nometprenom nomecompleto vollstandigername naam namn "
    "navn imieinazwisko фио 氏名 名前 姓名 이름",
    "first": "firstname first givenname givennames forename forenames vorname prenom nombre nome voornaam fornamn "
    "fornavn etunimi imie krestnijmeno jmeno имя",
    "last": "lastname last surname familyname nachname familienname nomdefamille nom apellidos apellido sobrenome "
    "apelido cognome achternaam efternamn efternavn etternavn sukunimi nazwisko prijmeni фамилия",
    "student_id": "sisuserid studentsisid sisid studentid idnumber studentnumber studentno studentidnumber sid "
    "matriculationnumber matrikelnummer matrikelnr idnummer studentnummer numerodidentification numeroetudiant "
    "netudiant numerodeid numerodeidentificacao matricula matricola codiceidentificativo rollnumber rollno regno "
    "registrationnumber 学籍番号 学号 학번 id userid",
    "section": "section sections sectionname group groups class gruppe gruppen groupe groupes grupo grupos gruppi "
    "groep groepen turma",
    "role": "role roles rolle rollen rol",
}
# What else a heading may hold, such as a form's "What is your name?". Tried only if no spelling above is there.
_WORDINGS = {
    "email": r"(?!.*(parent|guardian|advis[oe]r|instructor|teacher|tutor)).*(email|mail(address)?$|courriel|correo)",
    "name": r".*(your|full|legal)name",
    "first": r".*(first|given)name",
    "last": r".*(last|family|sur)name",
}
# Letters read in the wrong encoding come out as symbols, or as a run of accents that no language writes.
_GARBLED = re.compile(r"\w[¡-©¬-³¶¸¹¼-¿×÷ƒ‚„†‡ˆ‰‹˜™\ufffd]|[À-ÿ]{4}|[a-z][ŠŽŸŒ]")
_STAFF_ROLES = re.compile(
    r"teacher|instructor|assistant|designer|observer|manager|\bta\b|trainer|enseignant|profesor|docent", re.IGNORECASE
)
_CANVAS_NON_STUDENTS = ("", "Points Possible", "Student, Test", "Test Student")


@dataclass(frozen=True, slots=True, kw_only=True)
class Student:
    name: str
    email: str
    student_id: str = ""
    section: str = ""
    login: str = ""  # Canvas matches the rows of a grade import by this, by `canvas_id` or by `student_id`
    canvas_id: str = ""


@dataclass(frozen=True, slots=True)
class RowError:
    row: int
    message: str


@dataclass(slots=True)
class Roster:
    students: dict[int, Student] = field(default_factory=dict)  # by row
    errors: list[RowError] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)


@dataclass(frozen=True, slots=True)
class _Header:
    cells: list[str]
    columns: dict[str, int]
    from_canvas: bool


def read_roster(data: bytes, *, email_domain: str | None = None, encoding: str | None = None) -> Roster:
    """`email_domain` makes addresses of login names, for a file that has no addresses."""
    found = [(sheet, header) for sheet in read_sheets(data, encoding) if (header := _find_header(sheet))]
    if not found:
        raise InvalidInput(
            "No column is headed “Email”. The file needs a row of headings above the students, such as: Name, Email."
        )
    sheet, header = found[0] if found[0][0].name else max(found, key=lambda reading: len(reading[1].columns))
    roster = Roster()
    if sheet.name and len(found) > 1:
        roster.notes.append(f"Only the sheet “{sheet.name}” was read, though others have students too.")
    if not header.columns.keys() & {"name", "first", "last"}:
        roster.notes.append("No column is headed “Name”, so addresses stand in for names.")
    rows_by_key: dict[tuple[str, str], int] = {}
    for row, cells in _student_rows(sheet, header, roster.notes):
        try:
            _add(roster, rows_by_key, row, _student(header, cells, email_domain))
        except InvalidInput as error:
            roster.errors.append(RowError(row, str(error)))
    if not roster.students and not roster.errors:
        raise InvalidInput("The file has headings, but no students under them.")
    return roster


def _plain(heading: str) -> str:
    return re.sub(r"\(.*\)|[\W\d_]", "", unicodedata.normalize("NFKD", heading).lower())


@cache
def _known(meaning: str) -> list[str]:
    return [_plain(spelling) for spelling in _SPELLINGS[meaning].split()]


def _columns(headings: list[str]) -> dict[str, int]:
    columns = {
        meaning: headings.index(known[0])
        for meaning in _SPELLINGS
        if (known := [spelling for spelling in _known(meaning) if spelling in headings])
    }
    if "sisloginid" in headings:  # Canvas's other headings are the titles of assignments
        return columns
    sought = _WORDINGS.keys() - columns.keys() - ({"first", "last"} if "name" in columns else set())
    for meaning in sought:
        if found := [index for index, heading in enumerate(headings) if re.match(_WORDINGS[meaning], heading)]:
            columns[meaning] = found[0]
    return columns


def _find_header(sheet: Sheet) -> _Header | None:
    for _, cells in islice(sheet.rows, _HEADER_WITHIN_ROWS):
        headings = [_plain(cell[:MAX_FIELD_LENGTH]) for cell in cells]
        columns = _columns(headings)
        # "Email: | someone@example.org" above the table is a title, not its header. So is "Names and e-mails".
        if not columns.keys() & {"email", "login"} or any("@" in cell for cell in cells):
            continue
        if len(set(columns.values())) == 1 and not {*_known("email"), *_known("login")}.intersection(headings):
            continue
        from_canvas = {"id", "sisloginid"} <= set(headings)
        if from_canvas:
            columns["canvas_id"] = headings.index("id")
            if columns["student_id"] == columns["canvas_id"]:
                del columns["student_id"]
        if "name" in headings and len(halves := {"first", "last"} - columns.keys()) == 1:
            columns[halves.pop()] = headings.index("name")  # "Name, Surname", or "Vorname, Name"
        return _Header(cells, columns, from_canvas)
    return None


def _student_rows(sheet: Sheet, header: _Header, notes: list[str]) -> Iterator[tuple[int, list[str]]]:
    for row, cells in sheet.rows:
        values = _values(header, cells)
        name = values["name"] or f"{values['first']} {values['last']}".strip()
        if cells == header.cells or (
            header.from_canvas and name in _CANVAS_NON_STUDENTS and "@" not in values["login"]
        ):
            continue
        if _STAFF_ROLES.search(values["role"]):
            notes.append(f"Row {row} was left out: its role is {values['role']}.")
        else:
            yield row, cells


def _values(header: _Header, cells: list[str]) -> dict[str, str]:
    values = {meaning: _tidy(cells[index]) for meaning, index in header.columns.items() if index < len(cells)}
    return dict.fromkeys([*_SPELLINGS, "canvas_id"], "") | values


def _tidy(cell: str) -> str:
    return " ".join(re.sub(r"[\x00-\x1f\x7f\u200b\ufeff]", " ", unicodedata.normalize("NFC", cell)).split())


def _student(header: _Header, cells: list[str], email_domain: str | None) -> Student:
    if any("@" in cell and "\n" in cell.strip() for cell in cells):
        raise InvalidInput("A cell runs over several lines and holds an address. Is a quotation mark left open?")
    values = _values(header, cells)
    email = _address(values["email"], values["login"], email_domain)
    halves = [half for half in (values["first"], values["last"]) if half]
    name = " ".join(halves) if len(halves) == 2 else values["name"] or "".join(halves)
    if _GARBLED.search(name):
        raise InvalidInput(f"The name “{name[:80]}” is garbled. Choose the file's encoding, or save it as “CSV UTF-8”.")
    if header.from_canvas:
        name = " ".join(reversed(name.split(", ", 1)))
    # Excel's two ways to force text, and a whole number that a script wrote as a float.
    student_id = re.sub(r"""^(?:="(.*)"|'(.*)|(\d+)\.0)$""", r"\1\2\3", values["student_id"])
    if re.fullmatch(r"\d[.,]\d+E\+\d+", student_id, re.IGNORECASE):
        raise InvalidInput(f"A spreadsheet has rounded the id to {student_id}. Format that column as text.")
    fields = {key: values[key] for key in ("login", "canvas_id")} | {"name": name, "student_id": student_id}
    for key, value in fields.items():
        if len(value) > MAX_FIELD_LENGTH:
            raise InvalidInput(f"The {key.replace('_', ' ')} is longer than {MAX_FIELD_LENGTH} characters.")
    return Student(email=email, section=values["section"][:MAX_FIELD_LENGTH], **fields)


def _address(email: str, login: str, email_domain: str | None) -> str:
    if not email and login and "@" not in login:
        if not email_domain:
            raise InvalidInput(f"“{login[:80]}” is a login, not an address. Give the e-mail domain to add to it.")
        email = f"{login}@{email_domain.strip().lstrip('@')}"
    if not (email := (email or login).removeprefix("mailto:")):
        raise InvalidInput("The e-mail address is missing.")
    try:
        checked = validate_email(
            email[:400], check_deliverability=False, allow_display_name=True, test_environment=True
        )
    except EmailNotValidError as error:
        raise InvalidInput(f"“{email[:80]}” is not an e-mail address. {error}") from error
    return checked.normalized.lower()


def _add(roster: Roster, rows_by_key: dict[tuple[str, str], int], row: int, student: Student) -> None:
    if earlier := rows_by_key.get(("email", student.email)):
        twin = roster.students[earlier]
        if (twin.name.casefold(), twin.student_id) != (student.name.casefold(), student.student_id):
            raise InvalidInput(f"{student.email} is on row {earlier} too, with another name or id.")
        roster.notes.append(f"Row {row} repeats row {earlier}.")
        return
    if student.student_id and (earlier := rows_by_key.get(("id", student.student_id))):
        raise InvalidInput(f"The id {student.student_id} is on row {earlier} too, with another address.")
    roster.students[row] = student
    rows_by_key["email", student.email] = rows_by_key["id", student.student_id] = row
