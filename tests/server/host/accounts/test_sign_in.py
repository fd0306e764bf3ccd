import asyncio

import pytest

from tests.support.towers import until
from walkup_client.link.errors import TowerError
from walkup_protocol.messages import Browse, Error, Lobby, SetPassword, SignOut, Welcome


async def code_of(visit):
    with pytest.raises(TowerError) as raised:
        await visit
    return raised.value.code


async def test_the_tower_keeps_only_hashes_of_secrets(hosted):
    ada = await hosted.visit("ada", password="correct horse")
    everything = "\n".join(hosted.db.iterdump())
    assert "$argon2id$" in everything
    for secret in (ada.welcome.token, "correct horse"):
        assert secret not in everything
        assert secret.encode().hex().upper() not in everything


@pytest.mark.parametrize(
    "variant", ["ZOË", "zoe\u0308", "ｚoë", " Zo\u200dë ", "Zoë\ufe0f", "Zoë\u3164"]
)
async def test_names_that_look_alike_are_one_account(hosted, variant):
    token = (await hosted.visit("Zoë")).welcome.token
    assert await code_of(hosted.visit(variant)) == "name_taken"
    assert (await hosted.visit(variant, token=token)).welcome.name == "Zoë"


async def test_a_name_is_one_plain_line_in_the_lobby_and_the_log(hosted, caplog):
    caplog.set_level("INFO")
    ada = await hosted.player("a\nb\x1b[1m\u202ec")
    assert (await (await hosted.visit()).ask(Browse(), Lobby)).live[0].player == "a b[1mc"
    assert all(record.getMessage().isprintable() for record in caplog.records)
    assert ada.welcome.token not in caplog.text


async def test_two_who_claim_a_name_at_once_do_not_both_get_it(hosted):
    claims = [hosted.visit("ada", password=f"password {number}") for number in range(2)]
    results = await asyncio.gather(*claims, return_exceptions=True)
    assert sorted(type(result).__name__ for result in results) == ["Remote", "TowerError"]


async def test_a_new_password_signs_out_every_other_computer(hosted):
    home = await hosted.visit("ada", password="first secret")
    away = await hosted.visit("ada", token="", password="first secret")
    token = away.welcome.token
    await home.ask(SetPassword("second secret"), Welcome)
    assert await code_of(away.receive()) == "kicked"
    assert await code_of(hosted.visit("ada", token=token)) == "password_needed"
    assert (await hosted.visit("ada")).welcome.has_password


async def test_a_host_can_require_passwords_of_old_names_and_new(hosted):
    await hosted.visit("ada")
    await hosted.open(accounts={"require_passwords": True})
    for name in ("ada", "bob"):
        assert await code_of(hosted.visit(name)) == "bad_password"
        assert (await hosted.visit(name, password="long enough")).welcome.has_password


async def test_closed_registration_lets_in_known_names_and_watchers(hosted):
    await hosted.visit("ada")
    await hosted.open(accounts={"registration": False})
    assert await code_of(hosted.visit("bob")) == "registration_closed"
    assert [(await hosted.visit(name)).welcome.name for name in ("ada", "")] == ["ada", ""]


async def test_a_throwaway_account_expires_with_its_runs(hosted):
    await hosted.open(accounts={"throwaway_seconds": 0.3})
    await hosted.player("ada")
    tester = await hosted.player("tester", throwaway=True)
    await until(lambda: not hosted.tower.accounts.find("tester"))
    assert await code_of(tester.expect(Lobby)) == "kicked"
    assert hosted.db.execute("SELECT count(*) FROM run").fetchone() == (1,)


async def test_signing_out_puts_out_the_other_windows_of_that_browser_and_no_others(hosted):
    one = await hosted.visit("ada")
    await one.ask(SetPassword("open sesame"), Welcome)
    window = await hosted.visit("ada")
    home = await hosted.visit("ada", token="", password="open sesame")
    assert (await one.ask(SignOut(), Welcome)).name == ""
    with pytest.raises(TowerError, match="signed out"):
        await window.receive()
    assert (await home.ask(SetPassword("new sesame", "wrong one"), Error)).code == "wrong_password"
    await home.ask(SetPassword("new sesame", "open sesame"), Welcome)
