"""Going back into a run after a lost link."""

import asyncio
import time

from walkup_client.link.errors import TowerError
from walkup_client.link.remote import Remote
from walkup_protocol.codes import Code
from walkup_protocol.messages import Resume, Snapshot, Watch

_PLAYER_RETURNS_WITHIN = 10


async def return_to_run(remote: Remote, request: Resume | Watch) -> bool:
    """Whether it could. After a restart, a watcher has to wait until the player is back."""
    deadline = time.monotonic() + _PLAYER_RETURNS_WITHIN
    while True:
        try:
            await remote.ask(request, Snapshot)
        except TowerError as error:
            if error.retry:
                raise
            if error.code != Code.NOT_LIVE or time.monotonic() > deadline:
                return False
            await asyncio.sleep(0.3)
        else:
            return True
