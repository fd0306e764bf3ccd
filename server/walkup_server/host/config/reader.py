"""Reads a host's TOML file. Every fault names the file, the key and the cure."""

import json
from difflib import get_close_matches
from ipaddress import ip_network
from pathlib import Path
from typing import Any, TypeVar

import msgspec
from msgspec import Struct, inspect
from msgspec.structs import fields, replace

from walkup_server.content.loader import BUILT_IN
from walkup_server.host.config.schema import Config, Tls
from walkup_shared.errors import UserError
from walkup_shared.toml_files import read_table
from walkup_shared.validation import normalised_key, wanted

S = TypeVar("S", bound=Struct)


class _Fault(Exception):
    def __init__(self, key: str, cause: str, cure: str) -> None:
        super().__init__(f"`{key}` {cause}.\n{cure}")


def read_config(path: Path) -> Config:
    """Paths in the file are taken from the file's own folder."""
    try:
        config = _section(Config, read_table(path), "")
        _check(config)
    except OSError as error:
        raise UserError(f"Cannot read {path}: {error.strerror}.\nCheck --config.") from error
    except _Fault as fault:
        raise UserError(f"{path}: {fault}") from fault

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


def _section(kind: type[S], table: dict[str, Any], prefix: str) -> S:
    known, values = {field.name: field for field in fields(kind)}, {}
    for typed, value in table.items():
        name, key = normalised_key(typed), prefix + typed
        if name not in known:
            raise _Fault(key, "is not a setting", _suggestion(prefix, name))
        if name in values:
            raise _Fault(key, "is set twice", "Remove one of the two.")
        field = known[name]
        if not isinstance(field.default, Struct):
            values[name] = _value(key, value, field.type)
        elif isinstance(value, dict):
            values[name] = _section(field.type, value, f"{name}.")
        else:
            raise _Fault(key, "is a section", f"Write [{name}] on a line, with its keys below it.")
    return kind(**values)


def _value(key: str, value: object, kind: Any) -> Any:
    shape = inspect.type_info(kind)
    is_list = isinstance(shape, inspect.VarTupleType)
    if isinstance(value, str):
        value = [value.strip()] if is_list else value.strip()
    try:
        return msgspec.convert(value, kind, strict=False)
    except msgspec.ValidationError:
        shown = json.dumps(value, default=str)
        cure = 'a list of texts, such as ["one", "two"]' if is_list else wanted(shape)
        raise _Fault(key, f"cannot be {shown}", f"Give it {cure}.") from None


def _suggestion(prefix: str, name: str) -> str:
    # Of two keys with one name, that of the section at hand wins, and then one of no section.
    ranked = sorted(
        keys(), key=lambda key: (bool(prefix) and key.startswith(prefix), "." not in key)
    )
    places = {key.rpartition(".")[2]: key for key in ranked}
    sections = {key.partition(".")[0] for key in keys() if "." in key and not prefix}
    for close in get_close_matches(name, [*places, *sorted(sections)], n=1):
        if close in sections:
            return f"Did you mean the section [{close}]?"
        section = places[close].rpartition(".")[0]
        return (
            f"Did you mean `{close}`, {f'under [{section}]' if section else 'before any section'}?"
        )
    return "Remove it. docs/hosting.md lists the settings."


def _check(config: Config) -> None:
    if not config.packs:
        raise _Fault("packs", "is empty", 'Offer at least one, such as ["tower"].')
    if not config.host:
        raise _Fault("host", "is empty", 'Give "127.0.0.1", or "0.0.0.0" to let the network in.')
    if bool(config.tls.certificate) != bool(config.tls.key):
        missing = "tls.key" if config.tls.certificate else "tls.certificate"
        raise _Fault(missing, "is missing", "Give both the certificate and the key, or neither.")
    for proxy in config.web.proxies:
        try:
            ip_network(proxy, strict=False)
        except ValueError:
            cure = "Give IP addresses or networks, such as 127.0.0.1 or 10.0.0.0/8."
            raise _Fault("web.proxies", f"holds {proxy!r}", cure) from None
    for host in config.web.hosts:
        if "/" in host or host.count(":") == 1:
            raise _Fault("web.hosts", f"holds {host!r}", "Give bare names, such as tower.example.")
    for origin in config.web.origins:
        if not origin.lower().startswith(("http://", "https://")):
            cure = "Give each with its scheme, such as https://site.example."
            raise _Fault("web.origins", f"holds {origin!r}", cure)
