"""The short codes of invites and Mayday calls."""

import base64
import secrets


def new_code() -> str:
    """80 random bits, in letters and digits that survive being read aloud or retyped."""
    return base64.b32encode(secrets.token_bytes(10)).decode().lower()


def normalised_code(code: str) -> str:
    return "".join(code.lower().replace("-", " ").split())
