"""Reads a host's TOML file. Every fault names the file, the key and the cure."""

from collections.abc import Iterator
from difflib import get_close_matches
from ipaddress import ip_network
from pathlib import Path
from typing import Any

from msgspec import Struct
from msgspec.structs import fields, replace

from walkup_server.content.locations import BUILT_IN
from walkup_server.host.config.schema import Config, Tls
from walkup_shared.errors import UserError
from walkup_shared.language.phrases import Phrase
from walkup_shared.toml_files import read_table
from walkup_shared.validation import Fault, normalised_key, validate


def read_config(path: Path) -> Config:
    """The config in a file. Paths in it are taken from the file's own folder."""
    try:
        table = _trimmed(read_table(path))
    except OSError as error:
        raise UserError(f"Cannot read {path}: {error.strerror}.\nCheck --config.") from error
    faults: list[Fault] = []
    # As text, `host = 0` would let the whole network in.
    config = validate(Config, table, faults, numbers_as_text=False) or Config()
    told = [fault._replace(cure=_cure(fault)) for fault in faults]
    refused = {fault.where[:depth] for fault in faults for depth in (1, 2)}
    told += [fault for fault in _faults(config) if fault.where not in refused]
    if told:
        lines = (f"{path}: `{'.'.join(where)}` {cause}.\n{cure}" for where, cause, cure in told)
        raise UserError("\n".join(lines))

    def beside(name: str) -> str:
        return str(path.parent / Path(name).expanduser()) if name else ""

    packs = tuple(one if normalised_key(one) in BUILT_IN else beside(one) for one in config.packs)
    tls = Tls(beside(config.tls.certificate), beside(config.tls.key))
    return replace(config, data=beside(config.data), tls=tls, packs=packs)


def keys(kind: type[Struct] = Config, prefix: str = "") -> dict[str, Any]:
    """Every key, with its default."""
    found: dict[str, Any] = {}
    for field in fields(kind):
        if isinstance(field.default, Struct):
            found |= keys(field.type, f"{prefix}{field.name}.")
        else:
            found[prefix + field.name] = field.default
    return found


def _trimmed(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _trimmed(one) for key, one in value.items()}
    return value.strip() if isinstance(value, str) else value


def _cure(fault: Fault) -> str:
    """Advice that knows of sections, since a key is often right but under the wrong heading."""
    *above, name = map(normalised_key, fault.where)
    homes = [key.rpartition(".")[::2] for key in keys()]
    sections = [] if above else sorted({section for section, _ in homes if section})
    if fault.cause != Phrase("fault.unknown"):
        is_bare = name in sections and fault.cause != Phrase("fault.twice")
        return f"Write [{name}] on a line, with its keys below it." if is_bare else fault.cure
    # Of two keys with one name, that of the section at hand wins, and then one of no section.
    homes.sort(key=lambda home: ([home[0]] == above, not home[0]))
    section_of = {key: section for section, key in homes}
    for close in get_close_matches(name, [*section_of, *sections], n=1):
        if close in sections:
            return f"Did you mean the section [{close}]?"
        home = f"under [{section_of[close]}]" if section_of[close] else "before any section"
        return f"Did you mean `{close}`, {home}?"
    return "Remove it. docs/hosting.md lists the settings."


def _faults(config: Config) -> Iterator[Fault]:
    """The faults that types cannot show."""
    if not config.packs:
        yield Fault(("packs",), "is empty", 'Offer at least one, such as ["tower"].')
    if not config.host:
        yield Fault(("host",), "is empty", 'Give "127.0.0.1", or "0.0.0.0" to let the network in.')
    if bool(config.tls.certificate) != bool(config.tls.key):
        missing = ("tls", "key" if config.tls.certificate else "certificate")
        yield Fault(missing, "is missing", "Give both the certificate and the key, or neither.")
    for proxy in config.web.proxies:
        try:
            ip_network(proxy, strict=False)
        except ValueError:
            cure = "Give IP addresses or networks, such as 127.0.0.1 or 10.0.0.0/8."
            yield Fault(("web", "proxies"), f"holds {proxy!r}", cure)
    for host in config.web.hosts:
        if "/" in host or host.count(":") == 1:
            cure = "Give bare names, such as tower.example."
            yield Fault(("web", "hosts"), f"holds {host!r}", cure)
    for origin in config.web.origins:
        if not origin.lower().startswith(("http://", "https://")):
            cure = "Give each with its scheme, such as https://site.example."
            yield Fault(("web", "origins"), f"holds {origin!r}", cure)
