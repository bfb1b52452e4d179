import re
from pathlib import Path

import polib
import pytest
from django.conf import settings
from django.test import Client
from lxml import html

from annotation.judging.seats import Seat
from annotation.speakers.codes import revoke_code
from annotation.speakers.roster import update_speaker

LANGUAGES = ["fr", "es", "pt", "id"]


def catalogue(language):
    return Path(settings.LOCALE_PATHS[0], language, "LC_MESSAGES", "django.po")


def words_on(response):
    """All that the page can show or read aloud, hidden parts too, but not names and key caps."""
    page = html.fromstring(response.text)
    texts = page.xpath(
        "//text()[not(ancestor::*[@translate='no' or self::kbd])] | //@aria-label | //@placeholder"
    )
    return {text for raw in texts if re.search(r"\w", text := raw.removesuffix(" · Fieldlex").strip())}


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_compiled_catalogue_is_complete_and_current(language):
    source = polib.pofile(catalogue(language))
    compiled = polib.mofile(catalogue(language).with_suffix(".mo"))
    assert source.percent_translated() == 100
    assert {line.msgid: line.msgstr for line in source} == {line.msgid: line.msgstr for line in compiled}


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_word_on_a_speakers_screens_is_a_translation(
    language, site, owner, phone_of, speakers, settings
):
    speaker = update_speaker(speakers[0], language=language)
    phone, stranger = phone_of(*speakers[:2]), Client(headers={"Accept-Language": language})
    pages = [
        stranger.get("/join/"),
        stranger.get("/join/", {"code": "wrong"}),
        phone.get(Seat(speaker).url()),
        phone.get("/join/", {"language": language}),
        site.get(Seat(speaker, owner).url()),
    ]
    settings.LAN, settings.ALLOWED_HOSTS = True, ["*"]
    for host in (
        "127.0.0.2",
        "127.0.0.2",
        "127.0.0.3",
        "127.0.0.3",
    ):  # first, the way round the hand-over page
        moved = phone.get(Seat(speaker).url(), headers={"Host": host})
    assert "collect-again" in moved.text
    pages.append(moved)
    revoke_code(speaker)
    pages.append(phone.get(Seat(speaker).url()))
    translations = {line.msgstr for line in polib.pofile(catalogue(language))}
    for page in pages:
        assert len(words_on(page)) > 5
        assert words_on(page) - translations == set()
