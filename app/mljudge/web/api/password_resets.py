from fastapi import APIRouter, BackgroundTasks

from mljudge.services import password_resets
from mljudge.web.api.shapes import Body, Text
from mljudge.web.dependencies import Address, CurrentSite

router = APIRouter(tags=["You"])


class ResetRequest(Body):
    email: Text


@router.post("/password-resets", status_code=204)
def ask_for_reset(site: CurrentSite, address: Address, afterwards: BackgroundTasks, body: ResetRequest) -> None:
    """Mails a one-time link, if an account has this address. The answer is the same if none has."""
    afterwards.add_task(password_resets.send, site, password_resets.accept(site, body.email, address=address))
