"""The page for a forgotten password."""

from fastapi import APIRouter, BackgroundTasks, Request, Response

from mljudge.domain.errors import MLJudgeError
from mljudge.services import password_resets
from mljudge.services.site import Site
from mljudge.web.dependencies import Address, CurrentSite
from mljudge.web.errors import status_of
from mljudge.web.pages.forms import Field
from mljudge.web.pages.rendering import render

router = APIRouter(prefix="/forgot")


@router.get("")
def forgot_page(request: Request, site: CurrentSite) -> Response:
    return _page(request, site)


@router.post("")
def ask_for_link(
    request: Request, site: CurrentSite, address: Address, afterwards: BackgroundTasks, email: Field = ""
) -> Response:
    try:
        email = password_resets.accept(site, email, address=address)
    except MLJudgeError as error:
        return _page(request, site, error, email=email)
    afterwards.add_task(password_resets.send, site, email)
    return _page(request, site, sent_to=email)


def _page(
    request: Request, site: Site, error: MLJudgeError | None = None, email: str = "", sent_to: str = ""
) -> Response:
    status, mails = status_of(error) if error else 200, bool(site.settings.smtp_url)
    return render(request, "account/forgot.html", status, error=error, email=email, sent_to=sent_to, mails=mails)
