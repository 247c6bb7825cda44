"""What is blanked out of public text, and what is left."""

import pytest

from pbem.judge.games.masking import masked


@pytest.mark.parametrize(
    "address", ["Ann@Example.org", "ann2@localhost", "ann@host1", "ann@mail-hub", "ann2@192.0.2.1"]
)
def test_an_address_is_blanked_out(address):
    assert masked(f"Write to {address}, please.") == "Write to [...], please."


@pytest.mark.parametrize("talk", ["HVY1@0412", "hvy1@gev2", "fire@O1", "all@GEV2", "HVY1@G1-0412", "@ann"])
def test_talk_of_units_is_left(talk):
    assert masked(talk) == talk
