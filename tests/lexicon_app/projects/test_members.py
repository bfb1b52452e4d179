import datetime
import io
import re

import pytest
from django.test import Client
from django.urls import reverse

from annotation.judging.seats import Seat
from annotation.models import Card
from annotation.speakers.members import give_place
from annotation.speakers.public_names import without_names
from annotation.speakers.roster import speaker_for, update_speaker
from lexicon_app.archives.projects import import_project, project_stream
from lexicon_app.models import Membership
from lexicon_app.projects import accounts
from tests.released.releases import RELEASES
from tests.servers import PASSWORD


def invitation(client, project, role="linguist", **fields):
    page = client.post(reverse("invite", args=[project.pk]), {"role": role, **fields})
    return re.search(r"/invitation/[\w-]+/", page.text)[0]


def change(client, membership, **fields):
    return client.post(reverse("member", args=[membership.project_id, membership.pk]), fields)


def judge_in(project, user):
    return speaker_for(project.memberships.get(user=user))


def test_a_removed_members_phone_is_shut_out(site, project, member, speakers, phone_of):
    membership = member("colleague", "speaker").memberships.get()
    removed = speaker_for(membership)
    phone = phone_of(removed, speakers[0])
    change(site, membership, remove="")
    assert [phone.get(Seat(each).url()).status_code for each in (removed, speakers[0])] == [403, 200]


@pytest.mark.parametrize("fields", [{"remove": ""}, {"role": "linguist"}])
def test_invitations_end_with_their_makers_ownership(site, project, member, signed_in, fields):
    other = member("other", "owner")
    links = [invitation(client, project, "owner") for client in (signed_in(other), site)]
    change(site, other.memberships.get(), **fields)
    assert [Client().get(link).status_code for link in links] == [400, 200]


@pytest.mark.parametrize("forgotten", [True, False])
def test_a_new_password_ends_the_accounts_tokens(site, api, api_for, member, forgotten):
    others = api_for(member("other"))
    url = site.get(accounts.reset_path("owner")).url if forgotten else reverse("change_password")
    site.post(url, {"old_password": PASSWORD, "new_password1": "quite new", "new_password2": "quite new"})
    assert [client.get("/api/v1/projects/").status_code for client in (api, others)] == [401, 200]


def test_a_member_uses_up_an_invitation_only_if_it_promotes_them(site, project, member, signed_in):
    link, colleague = invitation(site, project), member("colleague", "speaker")
    assert "still unused" in site.get(link).text
    site.post(link)
    signed_in(colleague).post(link)
    assert colleague.memberships.get().role == "linguist" and not project.invitations.exists()


def test_a_refused_change_of_role_after_an_invitation_is_explained(site, project):
    page = site.post(
        reverse("member", args=[project.pk, project.memberships.get().pk]),
        {"role": "speaker"},
        headers={"Referer": f"http://testserver{reverse('invite', args=[project.pk])}"},
        follow=True,
    )
    assert "A project needs an owner" in page.text


@pytest.fixture
def moved(project, owner, member, entries, speakers, judge):
    """A copy of a project in which the owner, a colleague and a speaker with only a code have judged."""
    colleague = member("colleague", "speaker")
    for speaker in (judge_in(project, owner), judge_in(project, colleague), speakers[0]):
        judge(speaker, entries[0], "correct")
    return import_project(owner, file=io.BytesIO(b"".join(project_stream(project)))).project


def test_members_of_an_imported_project_are_the_judges_that_they_were(site, owner, moved, member, signed_in):
    colleague, namesake = Membership.objects.get(role="speaker").user, member("speaker-1")
    for user in (colleague, namesake):
        signed_in(user).post(invitation(site, moved))
    assert [judge_in(moved, user).judgments.count() for user in (owner, colleague, namesake)] == [1, 1, 0]


def test_an_invitation_names_the_place_of_someone_whose_name_has_changed(site, moved, member, signed_in):
    earlier, renamed = moved.speakers.get(name="colleague"), member("renamed")
    assert str(earlier.uuid) in site.get(reverse("members", args=[moved.pk])).text
    signed_in(renamed).post(invitation(site, moved, place=earlier.uuid))
    assert judge_in(moved, renamed) == earlier


def test_an_owner_gives_a_place_to_a_member_who_has_not_judged_yet(site, owner, moved, member, signed_in):
    def give(user, name):
        fields = {"member": moved.memberships.get(user=user).pk, "speaker": moved.speakers.get(name=name).pk}
        return site.post(reverse("give_place", args=[moved.pk]), fields).status_code

    signed_in(renamed := member("renamed")).post(invitation(site, moved))
    card = Card.objects.create(
        session=moved.sessions.get(), entry=moved.entries.first(), speaker=judge_in(moved, renamed)
    )
    assert give(renamed, "colleague") == 302
    assert judge_in(moved, renamed).name == "colleague" == Card.objects.get(pk=card.pk).speaker.name
    assert give(renamed, "speaker-1") == give(owner, "colleague") == 400


@pytest.mark.parametrize(
    "there, kept",
    [
        ({}, ("written", "not online")),
        (
            {"consent": "spoken", "consent_note": "the dictionary"},
            ("spoken", "the dictionary; Given in writing, 2020-05-01; not online"),
        ),
    ],
)
def test_a_members_consent_and_name_follow_them_to_their_place(project, member, speakers, there, kept):
    membership = member("talowe", "speaker").memberships.get()
    given = {"consent": "written", "consent_date": datetime.date(2020, 5, 1), "consent_note": "not online"}
    update_speaker(speaker_for(membership), language="fr", **given)
    give_place(membership, update_speaker(speakers[0], **there))
    place = speaker_for(membership)
    assert (place.consent, place.consent_note) == kept and place.language == "fr"
    assert without_names(project)("with Talowe") == "with Judge 1"


@pytest.mark.parametrize("back", ["signed in", "by a code"])
def test_verdicts_that_were_unsent_follow_a_member_to_their_place(
    site, moved, member, signed_in, phone_of, back
):
    phone = signed_in(renamed := member("renamed"))
    phone.post(invitation(site, moved))
    seat, place = Seat(judge_in(moved, renamed)), moved.speakers.get(name="colleague")
    phone.get(seat.url())
    fields = {"member": moved.memberships.get(user=renamed).pk, "speaker": place.pk}
    site.post(reverse("give_place", args=[moved.pk]), fields)
    phone.post(reverse("logout"))
    phone = signed_in(renamed) if back == "signed in" else phone_of(place)
    verdict = {"entry": str(moved.sessions.get().cards.first().entry.uuid), "verdict": "unsure", "key": "k"}
    sent = [each.post(seat.url("verdicts"), verdict, "application/json") for each in (site, Client(), phone)]
    assert [answer.status_code for answer in sent] == [403, 403, 200]
    assert place.judgments.get(key="k").verdict == "unsure"


def test_members_take_up_their_places_in_an_archive_of_the_first_release(db, django_user_model):
    first = RELEASES[0]
    names = {row["id"]: row["username"] for row in first.rows["auth.user"]}
    (earlier,) = [row for row in first.rows["annotation.speaker"] if row["user_id"]]
    user = django_user_model.objects.create_user(names[earlier["user_id"]])
    assert judge_in(first.import_for(user), user).number == earlier["number"]
