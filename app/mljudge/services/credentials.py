"""Secrets, of which only a hash is ever stored."""

import hashlib
import secrets
import threading
from collections.abc import Iterator
from contextlib import contextmanager

from argon2 import PasswordHasher
from argon2.exceptions import VerificationError

from mljudge.domain.errors import InvalidInput, Unavailable

MIN_PASSWORD_LENGTH = 8
MAX_PASSWORD_LENGTH = 1024

hasher = PasswordHasher()
_hashing = threading.Semaphore(2)  # each hash takes 64 MiB
_in_line = threading.Semaphore(200)  # each one that waits holds one of the web server's threads


def new_secret() -> str:
    return secrets.token_urlsafe(32)


def digest(secret: str) -> str:
    """A fast hash is enough for 256 random bits."""
    return hashlib.sha256(secret.encode()).hexdigest()


def hash_password(password: str) -> str:
    if not MIN_PASSWORD_LENGTH <= len(password) <= MAX_PASSWORD_LENGTH:
        raise InvalidInput(f"A password needs {MIN_PASSWORD_LENGTH} to {MAX_PASSWORD_LENGTH:,} characters.")
    with _room_to_hash():
        return hasher.hash(password)


def password_matches(password_hash: str | None, password: str) -> bool:
    with _room_to_hash():
        if password_hash is None:
            hasher.hash(password)  # an unknown name takes as long as a wrong password
            return False
        try:
            return hasher.verify(password_hash, password)
        except VerificationError:
            return False


@contextmanager
def _room_to_hash() -> Iterator[None]:
    if not _in_line.acquire(blocking=False):
        raise Unavailable("Too many people are signing in at once. Try again in a moment.")
    try:
        with _hashing:
            yield
    finally:
        _in_line.release()
