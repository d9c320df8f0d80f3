import pytest

from mljudge.domain.errors import NotFound
from mljudge.services import accounts, links, tokens
from tests.support.courses import API, ok, refusal, table

pytestmark = pytest.mark.both_databases

ROSTER = "Name,Email,ID\nStudent 1,s1@example.org,001\nStudent 2,s2@example.org,002\n"


def outcomes(imported):
    return [row["outcome"] for row in imported["rows"]]


def roster(term):
    students = ok(term.instructor.get(f"{API}/roster"))["items"]
    return [(each["name"], each["email"], each["student_id"]) for each in students if not each["by_code"]]


def downloadable(client, api=API):
    return {email: link.rsplit("/", 1)[1] for _, email, link in table(client.post(f"{api}/roster/links.csv"))[1:]}


def test_a_preview_changes_nothing_and_a_second_import_makes_no_duplicates(term):
    preview = term.import_roster(ROSTER, dry_run=True)
    assert (outcomes(preview), preview["rows"][0]["link"], roster(term)) == (["new", "new"], None, [])
    assert outcomes(ok(term.instructor.post(f"{API}/roster", files={"file": ROSTER.encode()}))) == ["new", "new"]
    assert outcomes(term.import_roster(ROSTER.replace("s1@", "S1@").replace(",00", ","))) == ["unchanged"] * 2
    assert outcomes(term.import_roster("Email;Name\ns2@example.org;Student Two")) == ["updated"]
    assert roster(term) == [("Student 1", "s1@example.org", "001"), ("Student Two", "s2@example.org", "002")]


def test_bad_rows_are_listed_and_the_others_applied(term):
    accounts.update(term.site, term.instructor.user, email="staff@example.org")
    term.import_roster(ROSTER)
    imported = term.import_roster(
        "Name,Email,ID\nStudent 1,moved@example.org,001\nNobody,,\nStaff,staff@example.org,\nStudent 3,s3@example.org,"
    )
    assert [error["row"] for error in imported["errors"]] == [2, 3, 4]
    assert "enrolled as s1@example.org" in imported["errors"][0]["message"]
    assert [name for name, _, _ in roster(term)] == ["Student 1", "Student 2", "Student 3"]


def test_a_link_works_once_and_is_not_offered_again(term):
    first = term.import_roster(ROSTER)["rows"][0]["link"].rsplit("/", 1)[1]
    spare = downloadable(term.instructor)["s1@example.org"]
    user = links.redeem(term.site, first, "a new password")
    assert (user.display_name, user.on_leaderboard) == ("Student 1", False)
    assert accounts.sign_in(term.site, "s1@example.org", "a new password", address="").id == user.id
    for secret in (first, spare):
        with pytest.raises(NotFound):
            links.owner(term.site, secret)
    assert list(downloadable(term.instructor)) == ["s2@example.org"]
    accounts.update(term.site, user, email="private@example.org")
    assert outcomes(term.import_roster(ROSTER)) == ["unchanged"] * 2


def test_importing_an_address_is_no_way_into_an_account_that_exists(term, client_for):
    """Not one with a password, nor an admin's that has none yet, nor one that another course's import made."""
    accounts.sign_up(term.site, "owner", "a good password", address="", email="s1@example.org")
    with term.site.db.write() as tx:
        accounts.create(tx, "root", role="admin", email="s2@example.org")
        accounts.create(tx, "unused", email="s3@example.org")
    rival, everyone = client_for("rival", "instructor"), ROSTER + "Student 3,s3@example.org\nStudent 4,s4@example.org"
    ok(rival.post("/api/v1/courses", json={"slug": "other", "timezone": "UTC"}))
    ok(rival.post("/api/v1/courses/other/roster", content="Email\ns4@example.org"))
    imported = term.import_roster(everyone)
    assert [(row["outcome"], row["link"]) for row in imported["rows"]] == [("existing", None)] * 4
    handed_out = downloadable(term.instructor).values()
    assert [term.instructor.get(f"/set-password/{secret}").status_code for secret in handed_out] == [404] * 4
    assert accounts.named(term.site, "s1@example.org").display_name == "owner"

    as_staff = term.instructor.post(f"{API}/members", json={"name": "s4@example.org", "role": "assistant"})
    assert "others hold their link" in refusal(as_staff, 409)
    assert list(downloadable(rival, "/api/v1/courses/other")) == ["s4@example.org"]
    tokens.create(term.site, accounts.named(term.site, "s4@example.org"), "in use")
    assert downloadable(rival, "/api/v1/courses/other") == {}


def test_a_name_that_looks_like_the_address_takes_nobodys_place(term, client_for):
    squatter = client_for("s1@example.org")
    assert outcomes(term.import_roster(ROSTER)) == ["new", "new"]
    refusal(squatter.get(API), 404)


def test_a_student_who_joined_by_code_is_matched_by_address(term, learner):
    accounts.update(term.site, learner.user, email="s1@example.org")
    term.join(learner.user.name)
    assert outcomes(term.import_roster(ROSTER)) == ["updated", "new"]
    assert ok(term.instructor.get(f"{API}/roster"))["total"] == 3
