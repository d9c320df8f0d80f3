"""Deletes what has expired."""

from datetime import timedelta

from sqlalchemy import exists

from mljudge.db.tables.accounts import password_links, quotas, sessions, users
from mljudge.domain.clock import now
from mljudge.services.site import Site


def sweep(site: Site) -> None:
    moment = now()
    # No one can reach a guest who has no session. The hour spares one whose session is just being made.
    has_session = exists().where(sessions.c.user_id == users.c.id)
    with site.db.write() as tx:
        tx.execute(quotas.delete().where(quotas.c.resets_at < moment))
        tx.execute(password_links.delete().where(password_links.c.expires_at < moment))
        tx.execute(sessions.delete().where(sessions.c.expires_at < moment))
        tx.execute(
            users.delete().where(users.c.is_guest, users.c.created_at < moment - timedelta(hours=1), ~has_session)
        )
