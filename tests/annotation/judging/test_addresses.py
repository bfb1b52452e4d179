import re

import pytest
from django.test import Client

from annotation.judging.seats import Seat
from annotation.judging.views.hand_over import FILES, PAGE
from annotation.speakers.codes import issue_code
from annotation.speakers.members import give_place
from annotation.speakers.roster import speaker_for


@pytest.fixture(autouse=True)
def hotspot(settings, monkeypatch):
    settings.LAN, settings.ALLOWED_HOSTS = True, ["*"]
    monkeypatch.setattr("annotation.judging.addresses.lan_addresses", lambda: ["192.168.43.7", "10.0.0.7"])


def addresses_for(speaker, host):
    """What a new phone's cards are told. The test client opens no connection."""
    phone = Client(headers={"Host": host})
    first = phone.get("/join/", {"code": issue_code(speaker)}, follow=True)
    page = phone.get(Seat(speaker).url())
    assert (PAGE in first.text and "refresh" in first.text) == ("addresses" in page.context)
    return page.context.get("addresses")


def test_a_speaker_is_told_only_their_own_earlier_addresses(speakers):
    before = addresses_for(speakers[0], "192.168.43.7")
    assert addresses_for(speakers[1], "10.0.0.7")["visits"] == []
    (visit,) = addresses_for(speakers[0], "10.0.0.7")["visits"]
    assert (visit["origin"], {visit["seat"]: visit["proof"]}) == ("http://192.168.43.7", before["proofs"])


@pytest.mark.parametrize("host", ["192.168.43.9", "192.168.43.7:81", "elsewhere.test", "127.0.0.1"])
def test_phones_are_never_sent_to_an_address_that_the_site_did_not_lease(speakers, host):
    assert addresses_for(speakers[0], host) is None
    assert addresses_for(speakers[0], "10.0.0.7")["visits"] == []


def test_all_that_the_hand_over_page_loads_is_kept_with_it(client):
    for name in FILES:
        response = client.get(PAGE + name)
        assert "immutable" in response["Cache-Control"] and "Vary" not in response
        loads = re.findall(
            r'(?:src=|<link[^>]* href=|import |from )"(?!data:)(?:\./)?([^"]+)"', response.text
        )
        assert set(loads) <= set(FILES) and (loads or name == "notes.js")


def test_a_member_who_was_given_a_place_is_told_the_addresses_of_their_earlier_one(project, speakers):
    before = addresses_for(speaker_for(membership := project.memberships.get()), "192.168.43.7")
    give_place(membership, speakers[0])
    (visit,) = addresses_for(speakers[0], "10.0.0.7")["visits"]
    assert {visit["seat"]: visit["proof"]} == before["proofs"]
