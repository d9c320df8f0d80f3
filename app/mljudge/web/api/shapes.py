"""What the calls have in common."""

from typing import Annotated, Generic, TypeVar

from fastapi import Query
from pydantic import AfterValidator, BaseModel, ConfigDict

from mljudge.domain.errors import Diagnostic
from mljudge.services.drafts import Draft

T = TypeVar("T")


def _storable(text: str) -> str:
    if (index := text.find("\0")) >= 0:
        line = text.count("\n", 0, index) + 1
        raise ValueError(f"line {line} holds a NUL character. Save the file as UTF-8")
    try:
        text.encode()
    except UnicodeEncodeError:
        raise ValueError("it holds half of a surrogate pair, which is not text") from None
    return text


Text = Annotated[str, AfterValidator(_storable)]
Limit = Annotated[int, Query(ge=1, le=5000, description="The most items to return.")]
Offset = Annotated[int, Query(ge=0, le=2**31 - 1, description="How many items to pass over.")]


class Body(BaseModel):
    model_config = ConfigDict(extra="forbid")


class Page(BaseModel, Generic[T]):
    items: list[T]
    total: int


class Error(BaseModel):
    code: str
    message: str
    diagnostics: list[Diagnostic] | None = None
    draft: Draft | None = None


class Failure(BaseModel):
    error: Error
