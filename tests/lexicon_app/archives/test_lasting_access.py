import pytest
from django.test import Client
from django.urls import reverse

from annotation.judging.seats import Seat
from annotation.speakers.codes import issue_code, revoke_code
from annotation.speakers.roster import speaker_for
from lexicon_app.archives.backups import save_backup
from lexicon_app.archives.restoring import restore
from lexicon_app.models import ApiToken, Invitation, Role
from lexicon_app.projects.accounts import accept, create_token, find_invitation, invite
from lexicon_app.projects.forms import NewPasswordForm
from lexicon_app.projects.lifecycle import erase_project
from lexicon_app.projects.members import change_role

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def join(project, django_user_model):
    def joined(name, role):
        user = django_user_model.objects.get_or_create(username=name)[0]
        accept(find_invitation(invite(project, role).split("/")[-2]), user)
        return project.memberships.get(user=user)

    return joined


def roles(project):
    return dict(project.memberships.values_list("user__username", "role"))


def test_members_keep_no_more_than_they_have_now_even_in_a_deleted_project(project, owner, join, data):
    removed, lowered, back, raised = (join(name, Role.LINGUIST) for name in ("a", "b", "c", "d"))
    code = issue_code(speaker_for(removed))
    save_backup(data / "saved")
    for membership, role in [(removed, None), (lowered, Role.SPEAKER), (back, None), (raised, Role.OWNER)]:
        change_role(membership, role)
    join("c", Role.LINGUIST)
    erase_project(project)
    restore(data / "saved")
    assert roles(project) == {owner.username: "owner", "b": "speaker", "c": "linguist", "d": "linguist"}
    assert Client().get("/join/", {"code": code}).status_code == 400


@pytest.mark.parametrize("heir", ["successor", "first"])
def test_a_project_whose_owners_have_all_left_gets_one(project, owner, join, data, django_user_model, heir):
    django_user_model.objects.update(is_superuser=False)
    django_user_model.objects.create_superuser("first")
    if heir == "successor":
        django_user_model.objects.create_user("successor")
    save_backup(data / "saved")
    join("successor", Role.OWNER)
    change_role(project.memberships.get(user=owner), None)
    assert restore(data / "saved").new_owners == [(project.name, heir)]
    assert roles(project) == {heir: "owner"}


def test_tokens_and_links_that_were_revoked_or_used_stay_so(site, project, owner, data, django_user_model):
    revoked, kept = (create_token(owner, name)[0] for name in ("revoked", "kept"))
    links = [find_invitation(invite(project, Role.LINGUIST).split("/")[-2]) for _ in range(3)]
    save_backup(data / "saved")
    site.post(reverse("revoke_token", args=[revoked.pk]))
    site.post(reverse("revoke_invitation", args=[project.pk, links[0].pk]))
    accept(links[1], django_user_model(username="invited"))
    restore(data / "saved")
    assert list(ApiToken.objects.all()) == [kept] and list(Invitation.objects.all()) == links[2:]


def test_the_latest_password_holds(site, owner, data):
    create_token(owner, "made with the old one")
    save_backup(data / "saved")
    for password in ("a second password", "a third password"):
        form = NewPasswordForm(owner, {"new_password1": password, "new_password2": password})
        assert form.is_valid() and form.save()
    restore(data / "saved")
    owner.refresh_from_db()
    assert owner.check_password("a third password") and not ApiToken.objects.exists()
    assert site.get("/account/").status_code == 302


def test_old_codes_stay_dead_and_unsent_verdicts_arrive_with_the_present_one(
    session, entries, speakers, phone_of, data
):
    phones = [phone_of(speaker) for speaker in speakers]
    save_backup(data / "saved")
    revoke_code(speakers[0])
    code = issue_code(speakers[1])
    restore(data / "saved")

    def send(number):
        verdict = {"entry": str(entries[0].uuid), "verdict": "correct", "key": f"k{number}"}
        seat = Seat(speakers[number])
        return phones[number].post(seat.url("verdicts"), verdict, "application/json").status_code

    assert [send(0), send(1), send(2)] == [403, 403, 200]
    phones[1].get("/join/", {"code": code})
    assert send(1) == 200
