import pytest
from django.contrib.auth.models import User

from lexicon_app.errors import UserError
from lexicon_app.models import ApiToken, Invitation
from lexicon_app.projects import accounts
from lexicon_app.projects.credentials import GUESSES
from tests.servers import PASSWORD

pytestmark = pytest.mark.django_db


def account(name):
    return {"username": name, "password1": PASSWORD, "password2": PASSWORD}


def test_the_set_up_link_works_once_and_ends_the_others(client):
    first, second = accounts.setup_path(), accounts.setup_path()
    assert client.post("/setup/guess/", account("outsider")).status_code == 400
    assert client.post(first, account("owner")).status_code == 302
    client.logout()
    assert [client.post(link, account("outsider")).status_code for link in (first, second)] == [400, 400]
    assert list(User.objects.values_list("username", "is_superuser")) == [("owner", True)]
    assert accounts.setup_path() is None


def test_an_invitation_gives_its_role_once(client, project):
    link = accounts.invite(project, "speaker")
    assert client.post(link, account("speaker-1") | {"password2": "another"}).status_code == 200
    client.post(link, account("speaker-1"))
    membership = project.memberships.get(user__username="speaker-1")
    assert (membership.role, membership.user.is_superuser) == ("speaker", False)
    assert client.get(link).status_code == 400


def test_an_invitation_never_demotes_a_member(site, project):
    site.post(accounts.invite(project, "speaker"))
    assert project.memberships.get().role == "owner"


def test_an_expired_invitation_is_refused(client, project):
    link = accounts.invite(project, "linguist")
    Invitation.objects.update(expires="2020-01-01T00:00Z")
    assert b"expired" in client.post(link, account("late")).content
    assert not User.objects.filter(username="late").exists()


def test_the_last_owner_stays(site, project):
    site.post(f"/projects/{project.pk}/settings/members/{project.memberships.get().pk}/", {"remove": ""})
    assert project.memberships.get().role == "owner"


def test_a_password_link_works_once(client, owner):
    link = accounts.reset_path("owner")
    client.post(
        client.get(link).url, {"new_password1": "another password", "new_password2": "another password"}
    )
    assert client.login(username="owner", password="another password")
    assert b"has been used" in client.get(link).content
    with pytest.raises(UserError, match="The accounts are: owner"):
        accounts.reset_path("nobody")


@pytest.mark.parametrize(("path", "wrong"), [("/sign-in/", 200), ("/api/v1/tokens/", 401)])
def test_guessing_passwords_is_limited_for_the_guesser_alone(client, owner, path, wrong):
    for _ in range(GUESSES):
        assert client.post(path, {"username": "owner", "password": "guess"}).status_code == wrong
    right = {"username": "owner", "password": PASSWORD}
    assert client.post(path, right).status_code == 429
    assert client.post(path, right, REMOTE_ADDR="127.0.0.2").status_code in (201, 302)


def test_tokens_are_stored_hashed_and_can_be_revoked(client, owner):
    made = client.post("/api/v1/tokens/", {"username": "owner", "password": PASSWORD}).json()
    headers = {"Authorization": f"Token {made['token']}"}
    assert made["token"] not in str(ApiToken.objects.values())
    assert client.delete(f"/api/v1/tokens/{made['id']}/", headers=headers).status_code == 204
    assert client.get("/api/v1/projects/", headers=headers).status_code == 401
