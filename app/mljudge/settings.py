"""What an operator can set, each as an environment variable: MLJUDGE_ and the field's name in capitals."""

import os
from pathlib import Path
from typing import Annotated, Any, Literal

from platformdirs import user_data_path
from pydantic import (
    AfterValidator,
    AnyHttpUrl,
    AnyUrl,
    BeforeValidator,
    DirectoryPath,
    Field,
    NonNegativeInt,
    PositiveInt,
    UrlConstraints,
    ValidationError,
)
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict

from mljudge.domain.errors import InvalidInput


def _absolute(path: Any) -> Any:
    return Path(path).expanduser().resolve()


def _split(value: Any) -> Any:
    return value.lower().replace(",", " ").split() if isinstance(value, str) else value


Folder = Annotated[DirectoryPath, BeforeValidator(_absolute)]
SmtpUrl = Annotated[AnyUrl, UrlConstraints(allowed_schemes=["smtp", "smtps", "smtp+plain"], host_required=True)]
Words = Annotated[tuple[str, ...], NoDecode, BeforeValidator(_split)]


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="MLJUDGE_", env_ignore_empty=True, frozen=True)

    data: Annotated[Path, AfterValidator(_absolute)] = Field(default_factory=lambda: user_data_path("mljudge"))
    database_url: str | None = Field(None, repr=False)
    problems: Folder | None = None
    lessons: Folder | None = None
    public_url: AnyHttpUrl | None = None
    allowed_hosts: Words = ()
    trusted_proxies: Words = ()
    smtp_url: SmtpUrl | None = Field(None, repr=False)
    mail_from: str | None = Field(None, pattern=r"^.+@.+$")
    log_format: Annotated[Literal["text", "json"], BeforeValidator(str.lower)] = "text"
    log_level: Annotated[Literal["info", "warning", "error"], BeforeValidator(str.lower)] = "info"
    metrics_token: str | None = Field(None, repr=False, min_length=16)
    signup_open: bool = True
    submissions_per_minute: NonNegativeInt = 60
    queue_limit: PositiveInt = 5000
    # More slots than cores: the kernel then shares the cores out, and an endless loop holds no one up.
    judge_slots: PositiveInt = Field(default_factory=lambda: max(8, 2 * (os.cpu_count() or 1)))

    _local_url: str = "http://127.0.0.1:8000"

    def listening_at(self, url: str) -> "Settings":
        settings = self.model_copy()
        settings._local_url = url
        return settings

    @property
    def base_url(self) -> str:
        """What a link that leaves the site, in mail or on the command line, starts with."""
        return str(self.public_url or self._local_url).rstrip("/")


def load_settings() -> Settings:
    try:
        return Settings()
    except ValidationError as error:
        faults = (f"MLJUDGE_{str(fault['loc'][0]).upper()}: {fault['msg']}." for fault in error.errors())
        raise InvalidInput(" ".join(faults)) from error
