"""One question to a tower, for the commands that need no screen."""

from contextlib import suppress
from typing import TypeVar

from walkup.files.credentials import Credentials
from walkup.files.settings import chosen_language
from walkup_client.link.errors import TowerError
from walkup_client.link.reconnect import reconnecting
from walkup_client.link.remote import Remote
from walkup_protocol.messages import VERSION, ClientMessage, Hello

M = TypeVar("M")


async def ask_tower(url: str, question: ClientMessage, answer: type[M]) -> tuple[Remote, M]:
    """Asks one question, under the name last used there if that still gets in."""
    credentials = Credentials(url)
    if name := credentials.last_name:
        with suppress(TowerError):
            return await _ask(
                url,
                Hello(VERSION, name, credentials.token(name), chosen_language(), claim=False),
                question,
                answer,
            )
    return await _ask(url, Hello(VERSION, language=chosen_language()), question, answer)


async def _ask(
    url: str, hello: Hello, question: ClientMessage, answer: type[M]
) -> tuple[Remote, M]:
    async with reconnecting(url, hello) as reconnector:
        return reconnector.remote, await reconnector.remote.ask(question, answer)
