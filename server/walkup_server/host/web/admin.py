"""What a host can do to a tower. Each order returns a line that says what was done."""

import asyncio
import logging
import secrets
import sqlite3
from ipaddress import IPv4Network, IPv6Network, ip_network
from pathlib import Path
from typing import Literal, assert_never

import msgspec
from aiohttp import web

from walkup_protocol.codes import Code, Denied
from walkup_protocol.messages import Announcement
from walkup_protocol.states import State
from walkup_server.host.runs.viewers import broadcast
from walkup_server.host.tower import Tower
from walkup_server.host.web.report_listing import listed
from walkup_server.host.web.server import has_bearer_token
from walkup_server.store.accounts import Account, new_token
from walkup_server.store.database import FILE_NAME, back_up
from walkup_shared.errors import UserError
from walkup_shared.language.phrases import Phrase
from walkup_shared.safe_text import one_line

log = logging.getLogger(__name__)

Verb = Literal[
    "who",
    "ban",
    "unban",
    "ban-address",
    "unban-address",
    "kick",
    "mute",
    "unmute",
    "announce",
    "add-account",
    "reset-password",
    "delete-account",
    "delete-score",
    "close-registration",
    "open-registration",
    "backup",
    "reports",
    "clear-reports",
    "rename",
    "hide",
    "expire-runs",
]


class Order(msgspec.Struct):
    verb: Verb
    subject: str = ""
    reason: str = ""
    new_name: str = ""


async def carry_out(tower: Tower, order: Order) -> str:
    try:
        if order.verb not in ("who", "kick", "announce", "backup", "reports"):
            await tower.wait_for_saves()
        done = await _carry_out(tower, order)
    except Denied as denied:
        raise UserError(denied.detail) from denied
    except sqlite3.Error as error:
        tower.health.note_failure()
        raise UserError(f"The saves cannot be changed: {error}.") from error
    log.info("admin: %s%s", order.verb, f" {order.subject!r}" if order.subject else "")
    return done


async def _carry_out(tower: Tower, order: Order) -> str:
    verb, subject, reason = order.verb, order.subject, one_line(order.reason)
    match verb:
        case "who":
            return _who(tower)
        case "ban" | "unban":
            account = _account(tower, subject)
            tower.accounts.set_banned(account, reason if verb == "ban" else None)
            if verb == "ban":
                tower.disconnect(account, Denied(Code.BANNED, Phrase("denied.banned"), reason))
            return f"{account.name} is {'banned' if verb == 'ban' else 'no longer banned'}."
        case "ban-address" | "unban-address":
            return _ban_network(tower, _network(subject), reason if verb == "ban-address" else None)
        case "kick":
            account = _account(tower, subject)
            why = Denied(Code.KICKED, Phrase("denied.kicked"), reason)
            return f"Closed {tower.disconnect(account, why)} connection(s) of {account.name}."
        case "mute" | "unmute":
            tower.accounts.set_muted(account := _account(tower, subject), verb == "mute")
            return f"{account.name} is {'muted' if verb == 'mute' else 'no longer muted'}."
        case "announce":
            if not (text := one_line(subject)):
                raise UserError("An announcement needs some text.")
            present = [one for one in tower.visitors if one.state is not State.GREETING]
            broadcast(Announcement(text), present)
            return f"Announced to {len(present)} connection(s)."
        case "add-account" | "reset-password":
            return await _issue_password(tower, subject, new=verb == "add-account")
        case "delete-account":
            await tower.delete(account := _account(tower, subject))
            return f"{account.name} is deleted, with their runs and scores."
        case "delete-score":
            if not tower.store.runs.unrank(subject.strip()):
                raise UserError(
                    f"No score has the id {subject!r}.\n`walkup scores ADDRESS` has them."
                )
            tower.lobby_feed.scores_changed()
            return f"Run {subject} is off the score tables."
        case "close-registration" | "open-registration":
            if verb == "open-registration" and not tower.config.accounts.registration:
                raise UserError("The config closes registration.\nChange `accounts.registration`.")
            tower.access.set_registration(is_open=verb == "open-registration")
            return f"Registration is {'open' if tower.access.registration_open else 'closed'}."
        case "reports":
            return listed(tower.store.abuse_reports.all())
        case "clear-reports":
            count = tower.store.abuse_reports.delete_about(account := _account(tower, subject))
            return f"Cleared {count} report(s) of {account.name}."
        case "rename" | "hide":
            name = order.new_name if verb == "rename" else _anonymous_name(tower)
            return _rename(tower, _account(tower, subject), name)
        case "expire-runs":
            count = await tower.expire_runs(float(subject))
            return f"Ended {count} run(s) that nobody had played for {subject} day(s)."
        case "backup":
            return await asyncio.to_thread(_back_up, tower.folder, Path(subject))
        case _:
            assert_never(verb)


def _account(tower: Tower, name: str) -> Account:
    if account := tower.accounts.holder(name):
        return account
    raise UserError(f"Nobody is called {name!r} on this tower.\n`walkup admin who` lists visitors.")


def _network(text: str) -> IPv4Network | IPv6Network:
    try:
        return ip_network(text.strip(), strict=False)
    except ValueError:
        cure = "Give one such as 192.0.2.7 or 2001:db8::/64."
        raise UserError(f"{text!r} is not an address or a network.\n{cure}") from None


def _who(tower: Tower) -> str:
    lines = sorted(
        f"{one.account.name if one.account else '(no name)'}\t{one.state}\t{one.origin.address}"
        for one in tower.visitors
    )
    for name, standing in tower.accounts.sanctioned():
        if standing.muted:
            lines.append(f"muted\t{name}")
        if standing.banned is not None:
            lines.append(f"banned\t{name}\t{standing.banned}")
    lines += [f"banned\t{network}\t{reason}" for network, reason in tower.access.bans.items()]
    registration = "open" if tower.sign_in.registration_open else "closed"
    return "\n".join([f"{len(tower.visitors)} connected. Registration is {registration}.", *lines])


def _ban_network(tower: Tower, network: IPv4Network | IPv6Network, reason: str | None) -> str:
    if reason is None and network not in tower.access.bans:
        raise UserError(f"{network} is not banned.\n`walkup admin who` lists those that are.")
    tower.access.set_ban(network, reason)
    for visitor in list(tower.visitors):
        if (why := tower.access.ban_on(visitor.origin.address)) is not None:
            visitor.dismiss(Denied(Code.BANNED, Phrase("denied.address_banned"), why))
    return f"{network} is {'no longer banned' if reason is None else 'banned'}."


async def _issue_password(tower: Tower, name: str, *, new: bool) -> str:
    password = secrets.token_hex(8)
    hashed = await tower.sign_in.hashed(password)
    if not new:
        tower.accounts.set_password(account := _account(tower, name), hashed)
        tower.disconnect(account, Denied(Code.KICKED, Phrase("denied.reset")))
    elif tower.accounts.holder(name):
        raise UserError(f"{name!r} is taken.\nFor a new password, use reset-password.")
    else:
        name = tower.sign_in.checked_name(name)
        tower.sign_in.check_new_name(name, by_host=True)
        account = tower.accounts.claim(name, new_token(), password=hashed)
    return f"The password of {account.name} is now: {password}"


def _anonymous_name(tower: Tower) -> str:
    longest = tower.config.limits.name_length
    return f"Player {100_000 + secrets.randbelow(900_000)}"[-longest:].strip()


def _rename(tower: Tower, account: Account, typed: str) -> str:
    name = tower.sign_in.checked_name(typed)
    if tower.accounts.holder(name) not in (None, account):
        raise UserError(f"{name!r} is taken.\nGive another name.")
    tower.sign_in.check_new_name(name, by_host=True, owner=account)
    tower.rename(account, name)
    log.info("%r is now %r", account.name, name)
    return f"{account.name} is now shown as {name}. Nobody else can take the old name."


def _back_up(folder: Path | None, to: Path) -> str:
    assert folder is not None, "a tower with a host has a folder"
    if to.exists():
        raise UserError(f"{to} exists already.\nGive the name of a new file.")
    back_up(folder / FILE_NAME, to, tell_players=True)
    return f"Backed up to {to}."


def admin_app(tower: Tower, secret: str) -> web.Application:
    """The app that takes orders, for a port of its own on loopback that no proxy passes on."""

    async def handle_order(request: web.Request) -> web.Response:
        if not has_bearer_token(request, secret):
            raise web.HTTPUnauthorized
        try:
            order = msgspec.json.decode(await request.read(), type=Order)
            return web.Response(text=await carry_out(tower, order))
        except (UserError, msgspec.DecodeError) as error:
            return web.Response(status=400, text=str(error))

    app = web.Application()
    app.router.add_post("/", handle_order)
    return app
