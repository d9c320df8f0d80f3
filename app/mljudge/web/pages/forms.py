"""What the account pages share."""

from typing import Annotated

from fastapi import Form, Request

from mljudge.services.accounts import zones
from mljudge.web.api.shapes import Text

Field = Annotated[Text, Form()]


def browser_zone(request: Request) -> str:
    """The time zone that site.js left in a cookie."""
    zone = request.cookies.get("timezone", "")
    return zone if zone in zones() else "UTC"
