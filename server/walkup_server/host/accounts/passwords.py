"""Password hashing. A hash takes a quarter of a second and 64 MiB, so few run at once."""

import asyncio
import unicodedata

import argon2

from walkup_protocol.codes import Code, Denied
from walkup_protocol.limits import SHORTEST_PASSWORD
from walkup_shared.language.phrases import Phrase

_AT_ONCE = 2


class Passwords:
    def __init__(self) -> None:
        self._hasher = argon2.PasswordHasher()
        self._turns = asyncio.Semaphore(_AT_ONCE)

    async def hash(self, password: str) -> str:
        if len(password) < SHORTEST_PASSWORD:
            raise Denied(
                Code.BAD_PASSWORD, Phrase("denied.short_password", count=SHORTEST_PASSWORD)
            )
        async with self._turns:
            return await asyncio.to_thread(self._hasher.hash, _normal(password))

    async def matches(self, hashed: str, password: str) -> bool:
        async with self._turns:
            try:
                return await asyncio.to_thread(self._hasher.verify, hashed, _normal(password))
            except (argon2.exceptions.VerificationError, argon2.exceptions.InvalidHashError):
                return False


def _normal(password: str) -> str:
    """One spelling of a password, since keyboards differ over accented letters."""
    return unicodedata.normalize("NFKC", password)
