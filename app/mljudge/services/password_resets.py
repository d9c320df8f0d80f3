"""A forgotten password: a one-time link, mailed to the account's own address."""

import logging
from datetime import timedelta

from sqlalchemy import select

from mljudge.db.tables.accounts import users
from mljudge.domain.errors import Conflict, MLJudgeError
from mljudge.services import accounts, links, mail, quotas
from mljudge.services.credentials import digest
from mljudge.services.site import Site

log = logging.getLogger(__name__)

_HOUR_S = 3600
_TEXT = """\
Someone asked to reset the password of your ML Judge account, {name}.

Choose a new one here. The link works once, for an hour:

{link}

If that was not you, ignore this message. Your password stays as it is.
"""


def accept(site: Site, email: str, *, address: str) -> str:
    """Checks and counts a request, and gives the address for `send`. It does the same whether or not it is known."""
    if not site.settings.smtp_url:
        raise Conflict(f"{mail.NOT_SET_UP} Ask the operator for a link.")
    email = accounts.valid_email(email)
    with site.db.write() as tx:
        quotas.spend(tx, f"resets from {address}", 300, _HOUR_S, "Too many requests from your network.")
        quotas.spend(tx, f"resets of {digest(email)}", 5, _HOUR_S, "Several links have been asked for already.")
    return email


def send(site: Site, email: str) -> None:
    """Call it after answering, so that neither its time nor its failure tells anyone that the account exists."""
    with site.db.write() as tx:
        user = tx.execute(select(users.c.id, users.c.name).where(users.c.email == email, ~users.c.disabled)).first()
        if user is None:
            return
        link = links.url(site, links.issue(tx, user.id, timedelta(seconds=_HOUR_S)))
    try:
        with mail.mailer(site.settings) as post:
            post(mail.Letter(email, "Reset your ML Judge password", _TEXT.format(name=user.name, link=link)))
    except MLJudgeError as error:
        log.error("The password reset for user %s was not sent. %s", user.id, error)
