"""Sends mail through the operator's SMTP server."""

import smtplib
import ssl
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from email.message import EmailMessage
from email.utils import format_datetime, make_msgid
from urllib.parse import unquote, urlsplit

from mljudge.domain.clock import now
from mljudge.domain.errors import Conflict, InvalidInput, Unavailable
from mljudge.settings import Settings

_TIMEOUT_S = 20
_PORTS = {"smtp": 587, "smtps": 465, "smtp+plain": 25}
_THIS_MACHINE = ("localhost", "127.0.0.1", "::1")
NOT_SET_UP = "This site sends no mail: its operator has not set MLJUDGE_SMTP_URL."


@dataclass(frozen=True, slots=True)
class Letter:
    to: str
    subject: str
    text: str


@contextmanager
def mailer(settings: Settings) -> Iterator[Callable[[Letter], None]]:
    """One connection, as a function that sends a letter.

    A letter that the server refuses raises InvalidInput, and others may follow it. Any other failure is Unavailable.
    """
    if not settings.smtp_url:
        raise Conflict(NOT_SET_UP)
    url, tls = urlsplit(str(settings.smtp_url)), ssl.create_default_context
    host, port, site_host = url.hostname or "", url.port or _PORTS[url.scheme], urlsplit(settings.base_url).hostname
    sender = settings.mail_from or f"ML Judge <no-reply@{site_host}>"

    def send(letter: Letter) -> None:
        message = EmailMessage()
        message["From"], message["To"], message["Subject"] = sender, letter.to, " ".join(letter.subject.split())
        message["Date"], message["Message-ID"] = format_datetime(now()), make_msgid(domain=site_host)
        message["Auto-Submitted"] = "auto-generated"
        message.set_content(letter.text, cte="quoted-printable")
        try:
            server.send_message(message)
        except (smtplib.SMTPRecipientsRefused, smtplib.SMTPDataError, smtplib.SMTPNotSupportedError) as error:
            raise InvalidInput(f"The mail server refused it: {error}") from error

    try:
        with (
            smtplib.SMTP_SSL(host, port, site_host, timeout=_TIMEOUT_S, context=tls())
            if url.scheme == "smtps"
            else smtplib.SMTP(host, port, site_host, timeout=_TIMEOUT_S)
        ) as server:
            # Letters hold sign-in links, so they never cross a network in the clear unless the operator says so.
            if url.scheme == "smtp" and host not in _THIS_MACHINE:
                server.starttls(context=tls())
            if url.username:
                server.login(unquote(url.username), unquote(url.password or ""))
            yield send
    except OSError as error:  # smtplib's own errors are among these
        raise Unavailable(f"The mail server could not be used: {error}") from error
