"""Mail, against a real SMTP server on the loopback interface."""

import asyncio
import email.policy
import re
import socket
import ssl
import threading
from contextlib import ExitStack, contextmanager

import pytest
import trustme
from aiosmtpd.smtp import SMTP, AuthResult

from mljudge.content.roster import read_roster
from mljudge.domain.errors import NotFound, Unavailable
from mljudge.services import accounts, links, mail
from mljudge.services.courses import rosters
from mljudge.settings import Settings
from mljudge.worker.postman import mailing
from tests.support.courses import API, ok, refusal
from tests.support.site import until

ROSTER = "Name,Email\nStudent 1,s1@example.org\nStudent 2,bounce@example.org\nStudent 3,s3@example.org\n"
LETTER = mail.Letter("s1@example.org", "Kurs für\r\nBcc: other@example.org", "Grüße")


class Inbox(list):
    async def handle_RCPT(self, server, session, envelope, address, options):
        if address.startswith("bounce"):
            return "550 No such mailbox"
        envelope.rcpt_tos.append(address)
        return "250 OK"

    async def handle_DATA(self, server, session, envelope):
        self.append((*envelope.rcpt_tos, email.message_from_bytes(envelope.content, policy=email.policy.default)))
        return "250 OK"

    def secrets(self):
        return {to: re.search(r"/(?:set-password|claim)/(\S+)", message.get_content())[1] for to, message in self}


@contextmanager
def smtp_server(host="127.0.0.1", implicit_tls=None, **options):
    inbox, loop = Inbox(), asyncio.new_event_loop()
    opening = loop.create_server(lambda: SMTP(inbox, hostname="mock", loop=loop, **options), host, 0, ssl=implicit_tls)
    server = loop.run_until_complete(opening)
    inbox.address = f"{host}:{server.sockets[0].getsockname()[1]}"
    thread = threading.Thread(target=loop.run_forever)
    thread.start()

    async def drain():
        server.close()
        await asyncio.gather(*asyncio.all_tasks() - {asyncio.current_task()}, return_exceptions=True)

    try:
        yield inbox
    finally:
        asyncio.run_coroutine_threadsafe(drain(), loop).result(10)
        loop.call_soon_threadsafe(loop.stop)
        thread.join()
        loop.close()


def use(site, address):
    site.settings = Settings(data=site.settings.data, smtp_url=f"smtp://{address}", public_url="https://example.org")


@pytest.fixture
def inbox(site):
    with smtp_server() as inbox:
        use(site, inbox.address)
        yield inbox


def states(term):
    students = ok(term.instructor.get(f"{API}/roster"))["items"]
    return [each["mail_error"] or bool(each["mailed_at"]) for each in students if each["email"]]


@pytest.mark.both_databases
def test_new_students_are_mailed_once_and_a_refused_address_stops_nobody_else(term, inbox):
    accounts.sign_up(term.site, "owner", "a good password", address="", email="s4@example.org")
    term.import_roster(ROSTER, dry_run=True)
    assert inbox == []
    for _ in range(2):
        term.import_roster(ROSTER + "Student 4,s4@example.org")
    assert [to for to, _ in inbox] == ["s1@example.org", "s3@example.org", "s4@example.org"]
    secrets = inbox.secrets()
    assert "Student 4 is on the class list" in ok(term.student.get(f"/claim/{secrets.pop('s4@example.org')}"))
    assert all(links.owner(term.site, secret).email == to for to, secret in secrets.items())
    assert inbox[0][1]["Subject"] == "Your account for Machine Learning"
    first, refused, third, existing = states(term)
    assert (first, third, existing) == (True, True, True) and "No such mailbox" in refused


def test_links_that_a_stop_left_unsent_are_mailed_at_the_next_start(term, inbox):
    rosters.import_roster(term.site, term.seat, read_roster(ROSTER.encode()))
    assert inbox == []
    with mailing(term.site), mailing(term.site):  # two processes may start together
        until(lambda: states(term)[::2] == [True, True])
    assert sorted(to for to, _ in inbox) == ["s1@example.org", "s3@example.org"]


@pytest.mark.both_databases
def test_with_the_server_down_the_import_stands_and_the_links_can_be_mailed_later(term, inbox):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        use(term.site, f"127.0.0.1:{deaf.getsockname()[1]}")
        term.import_roster(ROSTER)
    assert ["could not be used" in state for state in states(term)] == [True] * 3
    use(term.site, inbox.address)
    ok(term.instructor.post(f"{API}/roster/mail"), 202)
    assert (len(inbox), states(term)[0]) == (2, True)


@pytest.mark.both_databases
def test_a_reset_tells_no_one_whether_the_account_exists_and_lasts_an_hour(term, inbox, client):
    user = accounts.sign_up(term.site, "owner", "a good password", address="", email="s1@example.org")
    pages = [ok(client.post("/forgot", data={"email": f"{name}@example.org"})) for name in ("S1", "nobody")]
    assert all("a link is on its way" in page for page in pages)
    ((to, message),) = inbox
    assert "https://example.org/set-password/" in message.get_content()
    secret = inbox.secrets()[to]
    assert links.owner(term.site, secret).id == user.id
    statuses = [client.post("/api/v1/password-resets", json={"email": to}).status_code for _ in range(5)]
    assert statuses == [204] * 4 + [429]
    term.at("2027-03-02T13:00:01Z")
    with pytest.raises(NotFound):
        links.owner(term.site, secret)


def test_without_smtp_the_pages_say_so(term, client):
    assert "sends no mail" in ok(client.get("/forgot"))
    assert "MLJUDGE_SMTP_URL" in refusal(client.post("/api/v1/password-resets", json={"email": "s@example.org"}), 409)
    assert "Download the links" in refusal(term.instructor.post(f"{API}/roster/mail"), 409)


def send(url):
    with mail.mailer(Settings(smtp_url=url, mail_from="Course staff <staff@example.org>")) as post:
        post(LETTER)


def test_away_from_this_machine_mail_needs_tls_and_a_trusted_certificate(tmp_path, monkeypatch):
    """127.0.0.2 is loopback too, but is not one of the names that are let off TLS."""
    authority, tls = trustme.CA(), ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    authority.issue_cert("127.0.0.2").configure_cert(tls)

    def check(server, session, envelope, mechanism, given):
        return AuthResult(success=tuple(given) == (b"judge@example.org", b"p/ss"), handled=False)

    with ExitStack() as stack:
        plain, upgrading, wrapped = (
            stack.enter_context(smtp_server("127.0.0.2", **options))
            for options in (
                {},
                {"tls_context": tls, "authenticator": check, "auth_required": True},
                {"implicit_tls": tls},
            )
        )
        signed_in = f"smtp://judge%40example.org:p%2Fss@{upgrading.address}"
        for url, cause in ((f"smtp://{plain.address}", "STARTTLS"), (signed_in, "CERTIFICATE_VERIFY_FAILED")):
            with pytest.raises(Unavailable, match=cause):
                send(url)
        authority.cert_pem.write_to_path(tmp_path / "authority.pem")
        monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "authority.pem"))
        for url in (f"smtp+plain://{plain.address}", signed_in, f"smtps://{wrapped.address}"):
            send(url)
    for ((to, message),) in (plain, upgrading, wrapped):
        assert (to, message["Bcc"], message.get_content().strip()) == (LETTER.to, None, LETTER.text)
        assert message["From"] == "Course staff <staff@example.org>"
