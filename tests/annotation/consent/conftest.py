import pytest
from django.urls import reverse


@pytest.fixture
def change(site, project):
    def post(action, kind, id, **more):
        route = "erase" if action == "erase" else "change_consent"
        fields = {"action": action, "kind": kind, "id": id, "understood": "on", **more}
        response = site.post(reverse(route, args=[project.pk]), fields, follow=True)
        assert response.status_code == 200
        return response.text

    return post
