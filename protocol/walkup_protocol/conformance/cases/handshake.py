"""Hello, versions, names and secrets."""

import secrets

from walkup_protocol.conformance.harness import Harness
from walkup_protocol.conformance.registry import case
from walkup_protocol.conformance.verdicts import check, same
from walkup_protocol.messages import VERSION


@case("H1")
async def hello_gets_a_welcome_and_then_the_catalogue(harness: Harness) -> None:
    guest = await harness.guest()
    same([message["type"] for message in guest.heard[:2]], ["welcome", "catalogue"], "the order")
    same(guest.welcome["version"], VERSION, "the version")


@case("H2")
async def another_version_is_refused_and_closed(harness: Harness) -> None:
    for version in (0, VERSION + 1000):
        peer = await harness.connect()
        error = await peer.is_denied("version", "hello", version=version)
        check(error.get("fatal"), "the error is not fatal")
        await peer.closes()


@case("H3")
async def nothing_comes_before_hello(harness: Harness) -> None:
    peer = await harness.connect()
    await peer.is_denied("out_of_order", "browse")
    await peer.is_denied("out_of_order", "start")
    await peer.ask("hello", "welcome", version=VERSION)


@case("H3")
async def hello_comes_once(harness: Harness) -> None:
    await (await harness.guest()).is_denied("out_of_order", "hello", version=VERSION)


@case("H3")
async def the_lobby_has_no_run_to_act_on(harness: Harness) -> None:
    peer = await harness.signed_in()
    await peer.is_denied("out_of_order", "resync")
    await peer.is_denied("out_of_order", "say", text="hello")
    await peer.is_denied("out_of_order", "admit", who="named")


@case("H4")
async def without_a_name_one_can_browse_but_not_play(harness: Harness) -> None:
    guest = await harness.guest()
    same(guest.welcome.get("name", ""), "", "the name")
    await guest.ask("browse", "lobby")
    await guest.is_denied("name_needed", "start")


@case("H5")
async def a_new_name_gets_a_token_once(harness: Harness) -> None:
    await harness.signed_in()
    check(len(harness.player.first_welcome.get("token", "")) >= 20, "no token, or a short one")
    same((await harness.signed_in()).welcome.get("token", ""), "", "the token on a second visit")


@case("H5")
async def a_proposed_token_is_kept(harness: Harness) -> None:
    await harness.signed_in(harness.friend)
    same(harness.friend.first_welcome.get("token"), harness.proposed_token, "the token")


@case("H5")
async def a_name_is_not_claimed_unless_wanted(harness: Harness) -> None:
    peer, name = await harness.connect(), f"Test-{secrets.token_hex(3)}"
    await peer.is_denied(
        "unknown_name", "hello", version=VERSION, name=name, claim=False, throwaway=True
    )


async def _is_kept_out(harness: Harness, name: str, token: str) -> None:
    locked = (await harness.signed_in()).welcome.get("has_password")
    peer, code = await harness.connect(), "password_needed" if locked else "name_taken"
    await peer.is_denied(code, "hello", version=VERSION, name=name, token=token, throwaway=True)


@case("H6")
async def a_name_needs_its_own_token(harness: Harness) -> None:
    await harness.signed_in(harness.friend)
    for token in ("", secrets.token_urlsafe(24), harness.friend.token):
        await _is_kept_out(harness, harness.player.name, token)


@case("H7")
async def case_and_unicode_form_make_no_other_name(harness: Harness) -> None:
    name = harness.player.name
    for variant in (name.swapcase(), name.replace("T", "\N{FULLWIDTH LATIN CAPITAL LETTER T}")):
        await _is_kept_out(harness, variant, "")


@case("H7")
async def a_name_is_visible_and_short(harness: Harness) -> None:
    longest, peer = (
        (await harness.guest()).welcome["limits"]["name_length"],
        await harness.connect(),
    )
    for name in (" ", "\x1b\n\u202e", "x" * (longest + 1)):
        await peer.is_denied("bad_name", "hello", version=VERSION, name=name, throwaway=True)


@case("H8")
async def a_password_signs_in_from_elsewhere(harness: Harness) -> None:
    who, password = harness.friend, secrets.token_hex(12)
    home = await harness.signed_in(who)
    await home.is_denied("bad_password", "set_password", password="short")
    welcome = await home.ask("set_password", "welcome", password=password)
    check(welcome.get("has_password"), "`has_password` is not set")
    away, hello = await harness.connect(), {"version": VERSION, "name": who.name}
    await away.is_denied("password_needed", "hello", **hello)
    await away.is_denied("wrong_password", "hello", **hello, password=password + "!")
    token = (await away.ask("hello", "welcome", **hello, password=password))["token"]
    await (again := await harness.connect()).ask("hello", "welcome", **hello, token=token)
    # These share the case, since a tower allows an address only so many passwords a minute.
    await again.expect("catalogue")
    await again.is_denied("wrong_password", "set_password", password=password, old=password + "!")
    same((await again.ask("sign_out", "welcome")).get("name", ""), "", "the name")
    await (await harness.connect()).is_denied("password_needed", "hello", **hello, token=token)


@case("H9")
async def the_catalogue_stands_alone(harness: Harness) -> None:
    catalogue = (await harness.guest()).catalogue
    check(catalogue["player"] in catalogue["kinds"], "the player is not a kind")
    check(catalogue["default_difficulty"] in catalogue["difficulties"], "no default difficulty")
    names = [f"kind.{kind}.name" for kind in catalogue["kinds"]]
    names += [f"terrain.{tile['id']}.name" for tile in catalogue["terrain"]]
    same(
        [name for name in names if name not in catalogue["words"]], [], "the list of missing words"
    )
