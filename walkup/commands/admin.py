"""`walkup admin`: gives an order to the running tower, or carries it out on a stopped one."""

import asyncio
import sys
from pathlib import Path

import aiohttp
import msgspec

from walkup.commands.serve import ADMIN_FILE, AdminEndpoint, resolve_config
from walkup_server.content.loader import built_in
from walkup_server.host.tower import Tower
from walkup_server.host.web.admin import Order, carry_out
from walkup_server.store.database import FILE_NAME, FolderInUseError, open_folder
from walkup_shared.errors import UserError


def administer(order: Order, data: Path | None, config_file: Path | None) -> str:
    config, folder = resolve_config(config_file, data)
    try:
        (folder / FILE_NAME).stat()
    except OSError as error:
        raise UserError(
            f"Cannot find a tower in {folder}: {error.strerror}.\n"
            "Give the --data or --config that it is served with, as the user that serves it."
        ) from error
    try:
        with open_folder(folder) as db:
            if order.verb in ("kick", "announce"):
                raise UserError(
                    f"The tower in {folder} is not running.\nFor another, give its --config."
                )
            print(f"The tower in {folder} is not running.", file=sys.stderr)
            return asyncio.run(carry_out(Tower(db, built_in(), config, folder), order))
    except FolderInUseError:
        return asyncio.run(_send(order, folder))


async def _send(order: Order, folder: Path) -> str:
    try:
        endpoint = msgspec.json.decode((folder / ADMIN_FILE).read_bytes(), type=AdminEndpoint)
        async with (
            aiohttp.ClientSession(timeout=aiohttp.ClientTimeout(connect=10)) as session,
            session.post(
                f"http://127.0.0.1:{endpoint.port}/",
                data=msgspec.json.encode(order),
                headers={"Authorization": f"Bearer {endpoint.secret}"},
            ) as response,
        ):
            answer = await response.text()
    except (OSError, ValueError, aiohttp.ClientError) as error:
        raise UserError(
            f"The tower in {folder} is running, but does not answer: {error}.\n"
            "If it has only just started, try again."
        ) from error
    if not response.ok:
        raise UserError(answer)
    return answer
