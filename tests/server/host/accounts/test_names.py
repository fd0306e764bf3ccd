"""New names that could pass for somebody else's."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from walkup_client.link.errors import TowerError
from walkup_server.host.accounts.lookalikes import looks
from walkup_server.host.web.admin import Order, carry_out

TWINS = {
    "a": "аα𝐚", "c": "сϲ", "e": "е", "i": "іı", "l": "I1ӀΙ", "o": "оο0օ", "p": "рρ", "m": ["rn"],
    "A": "АΑ", "B": "ВΒ", "H": "НΗ", "I": "ІΙl", "M": "МΜ", "O": "ОΟ0", "T": "ТΤ", "é": ["е́"],
}  # fmt: skip


@given(st.data(), st.lists(st.sampled_from(list(TWINS)), min_size=1, max_size=8))
def test_a_name_spelt_with_twins_looks_the_same(data, letters):
    twin = "".join(data.draw(st.sampled_from([one, *TWINS[one]])) for one in letters)
    assert looks("".join(letters)) & looks(twin)


def test_names_that_look_different_are_different():
    names = [
        "Ali",
        "All",
        "Ada",
        "Adá",
        "bot1",
        "bot2",
        "Иван",
        "Ivan",
        "田中",
        "山田",
        "Mia",
        "Nia",
    ]
    found = [look for name in names for look in looks(name)]
    assert len(found) == len(set(found))


@pytest.mark.parametrize("name", ["admin", "ADMIN", "аdmin", "Adrnin", "From the host", "..", "."])
async def test_a_reserved_name_is_refused_unless_it_is_held_already(hosted, name):
    with pytest.raises(TowerError) as refusal:
        await hosted.visit(name)
    assert refusal.value.code == "bad_name"
    hosted.tower.accounts.claim(name, "token")
    assert (await hosted.visit(name, token="token")).welcome.name == name


async def test_a_twin_is_refused_while_the_name_is_taken(hosted):
    await hosted.visit("Ada")
    await hosted.open()
    with pytest.raises(TowerError) as refusal:
        await hosted.visit("Аdа")
    assert refusal.value.code == "name_taken"
    await carry_out(hosted.tower, Order("delete-account", "Ada"))
    assert (await hosted.visit("Аdа")).welcome.token


async def test_twins_that_exist_already_both_keep_their_accounts(hosted):
    for name in ("Ada", "Аdа"):
        hosted.tower.accounts.claim(name, name)
    for name in ("Ada", "Аdа"):
        assert (await hosted.visit(name, token=name)).welcome.name == name


async def test_a_host_can_hand_out_a_reserved_name(hosted):
    password = (await carry_out(hosted.tower, Order("add-account", "admin"))).split()[-1]
    assert (await hosted.visit("admin", password=password)).welcome.name == "admin"
