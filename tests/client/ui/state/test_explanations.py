"""What is said of a thing."""

from walkup_client.ui.state.explanations import kind_facts
from walkup_client.words import load_words
from walkup_protocol.catalogue import Benefit, Kind, Look
from walkup_server.content.loader import built_in
from walkup_server.view.catalogue import describe
from walkup_shared.language.templates import Words


def test_all_that_an_item_cures_is_one_fact():
    say = Words(load_words("es") | describe(built_in(), "es").words)
    salve = Kind("item", Look("!", "#ffffff"), benefit=Benefit(cures=("bleeding", "poisoned")))
    assert "alivia hemorragia/veneno" in kind_facts(say, salve).lower()
