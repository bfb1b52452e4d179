from django.urls import reverse

from lexicon_app.lexicon.selection import lexeme_of


def test_a_disagreement_is_listed_until_it_is_settled(site, project, press, entries, speakers, judge):
    judge(speakers[0], entries[0], "correct")
    judge(speakers[1], entries[0], "incorrect", reason="other_dialect", note="<b>upriver</b>")
    listing = site.get(reverse("disagreements", args=[project.pk])).text
    assert "Another dialect" in listing
    assert "&lt;b&gt;upriver" in listing
    assert (
        "Nothing to settle" in press("decide_entry", entries[0], decision="correct", listing="disputed").text
    )
    page = site.get(reverse("lexeme", args=[project.pk, lexeme_of(entries[0]).uuid])).text
    assert all(text in page for text in ("Settled as correct", "speaker-1", "speaker-2"))
