from fastapi import APIRouter, Request
from pydantic import Field

from mljudge.services import access, drafts
from mljudge.web.api.shapes import Body, Text
from mljudge.web.dependencies import Caller, CurrentSite, Saver
from mljudge.web.identity import site_of

router = APIRouter(prefix="/problems/{slug}/draft", tags=["Drafts"])


class DraftEdit(Body):
    code: Text
    revision: int = Field(0, ge=0, description="The revision that this text builds on.")


@router.get("")
def get_draft(site: CurrentSite, user: Caller, slug: str) -> drafts.Draft:
    """Until something is saved, it is the starter, at revision 0."""
    return drafts.get(site, user, access.permit(site, user, slug))


@router.put("")
async def save_draft(request: Request, user: Saver, slug: str, body: DraftEdit) -> drafts.Draft:
    """If `revision` is not the latest, the answer is 409 with the latest draft."""
    return await drafts.save(site_of(request), user, slug, body.code, body.revision)
