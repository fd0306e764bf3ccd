"""`walkup serve`: hosts a tower until it is told to stop."""

import asyncio
import logging
import socket
import ssl
import sys
import warnings
from contextlib import AsyncExitStack, suppress
from functools import partial
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import msgspec
from aiohttp.http import HttpProcessingError
from msgspec.structs import replace

from walkup.files import paths
from walkup.fronts.pages import page_routes
from walkup.process import garbage
from walkup.process.signals import until_stopped
from walkup_server.content.loader import open_pack
from walkup_server.content.locations import folder_of
from walkup_server.content.reader import size_of
from walkup_server.content.schema.pack import Pack
from walkup_server.host.config.reader import read_config
from walkup_server.host.config.schema import Config, Ssh, Tls
from walkup_server.host.support.rate_limits import Quota
from walkup_server.host.tower import Tower
from walkup_server.host.web.admin import admin_app
from walkup_server.host.web.routes import public_routes
from walkup_server.host.web.server import listening, serving
from walkup_server.store.accounts import new_token
from walkup_server.store.database import open_folder
from walkup_shared.errors import UserError

log = logging.getLogger(__name__)

ADMIN_FILE, METRICS_FILE = "admin.json", "metrics.secret"
_MOST_FILES = 1 << 20
_ISO_TIME = "%Y-%m-%dT%H:%M:%S%z"


class AdminEndpoint(msgspec.Struct):
    """How `walkup admin` reaches the running tower."""

    port: int
    secret: str


def resolve_config(config_file: Path | None, data: Path | None) -> tuple[Config, Path]:
    """The config, and the data folder. A flag wins over the file."""
    config = read_config(config_file) if config_file else Config()
    return config, data or (Path(config.data) if config.data else paths.hosted_saves())


def serve(
    host: str | None,
    port: int | None,
    data: Path | None,
    config_file: Path | None,
    ssh_port: int | None,
) -> None:
    config, folder = resolve_config(config_file, data)
    config = replace(config, host=host or config.host, port=config.port if port is None else port)
    config = config if ssh_port is None else replace(config, ssh=Ssh(True, ssh_port))
    if config.ssh.enabled and not find_spec("asyncssh"):
        raise UserError(
            "SSH needs asyncssh.\nRun `pip install asyncssh` with Walkup's own pip, "
            "or `pipx inject walkup asyncssh`."
        )
    first, *others = _packs(config, config_file)
    try:
        tls = _tls(config.tls) if config.tls.key else None
    except UserError as error:
        raise UserError(f"{config_file}: {error}") from error
    logging.basicConfig(format="%(asctime)s %(levelname)s %(message)s", datefmt=_ISO_TIME)
    logging.getLogger().setLevel(config.log.level.upper())
    logging.getLogger("aiohttp").addHandler(_BadRequestFilter())
    logging.getLogger("aiohttp").propagate = False
    _allow_many_files()
    with open_folder(folder) as db:
        asyncio.run(_serve(Tower(db, first, config, folder, others=others), folder, tls))


def _packs(config: Config, config_file: Path | None) -> list[Pack]:
    try:
        if (
            size := max(size_of(folder_of(name)) for name in config.packs)
        ) > config.limits.pack_bytes:
            raise UserError(
                f"`limits.pack_bytes` is below the size of a pack.\nGive it at least {size}."
            )
        return [open_pack(name, config.limits.pack_bytes) for name in config.packs]
    except UserError as error:
        raise UserError(f"{config_file}: {error}") from error


async def _serve(tower: Tower, folder: Path, tls: ssl.SSLContext | None) -> None:
    config, loop = tower.config, asyncio.get_running_loop()
    # In a terminal, a hang-up means that the window has closed. Elsewhere it asks for a reload.
    stop = until_stopped(None if sys.stderr.isatty() else partial(_renew, config.tls, tls))
    loop.set_exception_handler(_LoopErrorHandler())
    # Whatever is imported on first use is loaded now, while there are descriptors to spare.
    await tower.sign_in.warm_up()
    routes, secret = public_routes(tower, _metrics_secret(folder)) + page_routes(tower), new_token()
    async with (
        AsyncExitStack() as extras,
        serving(admin_app(tower, secret), "127.0.0.1", 0, None, 10) as admin_port,
        listening(tower, config.host, config.port, routes=routes, tls=tls) as port,
    ):
        _write(folder / ADMIN_FILE, msgspec.json.encode(AdminEndpoint(admin_port, secret)))
        name, ssh_port = _public_name(config, secure=bool(tls)), None
        url = f"{'https' if tls else 'http'}://{f'[{name}]' if ':' in name else name}:{port}"
        if config.ssh.enabled:
            # asyncssh names kinds of key that cryptography has deprecated. None is used here.
            with warnings.catch_warnings(action="ignore"):
                from walkup.fronts.ssh import serving_ssh

            # Behind a proxy, the tower's own port is not the one that visitors know.
            links = (
                f"https://{config.web.hosts[0]}" if config.web.proxies and config.web.hosts else url
            )
            ssh_port = await extras.enter_async_context(serving_ssh(tower, folder, links))
            log.info("open for SSH on port %d", ssh_port)
        _print_invitation(url, f"ssh -p {ssh_port} play@{name}" if ssh_port else "")
        log.info("open on %s port %d, with saves in %s", config.host, port, folder)
        garbage.freeze_heap()
        await stop.wait()
        log.info("closing, with %d connected", len(tower.visitors))
        with suppress(OSError):
            (folder / ADMIN_FILE).unlink()


def _public_name(config: Config, *, secure: bool) -> str:
    if config.host in ("0.0.0.0", "::", "") or (secure and config.web.hosts):
        return config.web.hosts[0] if config.web.hosts else socket.gethostname()
    return config.host


def _print_invitation(url: str, ssh: str) -> None:
    address = url.removeprefix("http://")
    lines = [
        f"The tower is open at {url}",
        f"  Play:   walkup join {address}",
        f"  Watch:  walkup watch {address}",
    ]
    if ssh:
        lines.append(f"  SSH:    {ssh}")
    lines.append("  Or open that address in a browser.")
    print("\n".join(lines), flush=True)


def _tls(files: Tls, context: ssl.SSLContext | None = None) -> ssl.SSLContext:
    context = context or ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    for key, name in (("tls.certificate", files.certificate), ("tls.key", files.key)):
        try:
            Path(name).read_bytes()
        except OSError as error:
            cure = "Check the path, and that this user may read it."
            raise UserError(f"`{key}`: cannot read {name}: {error.strerror}.\n{cure}") from error
    try:
        context.load_cert_chain(files.certificate, files.key, password="")
    except ssl.SSLError as error:
        raise UserError(
            f"`tls`: {files.certificate} and {files.key} are not a certificate and its key.\n"
            "Give PEM files, and a key without a passphrase."
        ) from error
    return context


def _renew(files: Tls, context: ssl.SSLContext | None) -> None:
    """Load a renewed certificate: on a spare context first, since a failure ruins one."""
    try:
        if context:
            _tls(files)
            _tls(files, context)
            log.info("the certificate is renewed")
    except UserError as error:
        log.error("the old certificate stays: %s", str(error).replace("\n", " "))


def _metrics_secret(folder: Path) -> str:
    """The secret of `/metrics`. It is kept, so that a scraper outlasts a restart."""
    with suppress(OSError, UnicodeError):
        if secret := (folder / METRICS_FILE).read_text("utf-8-sig").strip():
            return secret
    _write(folder / METRICS_FILE, (secret := new_token()).encode())
    return secret


def _write(path: Path, content: bytes) -> None:
    try:
        paths.write_private(path, content)
    except OSError as error:
        raise UserError(f"Cannot write {path}: {error.strerror}.\nMake room there.") from error


def _allow_many_files() -> None:
    """Raise the limit on descriptors as far as the system allows.

    macOS reports no upper limit, and yet refuses any above its own, so smaller ones are tried.
    """
    if sys.platform != "win32":
        import resource

        now, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = _MOST_FILES if most == resource.RLIM_INFINITY else most
        while now != resource.RLIM_INFINITY and wanted > now:
            try:
                return resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, most))
            except (ValueError, OSError):
                wanted = wanted * 7 // 8
    return None


class _LoopErrorHandler:
    """Logs failed accepts only now and then. Out of descriptors, asyncio retries by itself."""

    def __init__(self) -> None:
        self._mentions = Quota(1, 10)

    def __call__(self, loop: asyncio.AbstractEventLoop, context: dict[str, Any]) -> None:
        if "socket.accept()" not in context["message"]:
            loop.default_exception_handler(context)
        elif not self._mentions.take("accept"):
            log.error("new connections must wait: %s", context.get("exception"))


class _BadRequestFilter(logging.Handler):
    """Drops aiohttp's log of a bad HTTP request, whose bytes may hold a secret."""

    def emit(self, record: logging.LogRecord) -> None:
        error = record.exc_info[1] if record.exc_info else None
        if not isinstance(error, HttpProcessingError):
            logging.getLogger().handle(record)
