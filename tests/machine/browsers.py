"""Requests as people make them. Every answer is searched for what was withdrawn."""

import io
import zipfile

from django.test import Client


def content_of(response):
    """With what is in a zip or a workbook unpacked."""
    data = response.getvalue()
    if data.startswith(b"PK"):
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            return data, b"\n".join(name.encode() + archive.read(name) for name in archive.namelist())
    return data, data


class Browser:
    """A path is under the project's pages, or its API if it begins with `api/`, unless it begins with `/`."""

    def __init__(self, world, user=None):
        self.world, self.user, self.client = world, user, Client()
        if user:
            self.client.force_login(user)

    def get(self, path, *, allow=(), **query):
        return self._request("get", path, allow, query_params=query)

    def post(self, path, *, allow=(), **fields):
        """As a form. The answer is the page that it leads to."""
        self.world.tell(f"POST {path} {fields}")
        return self.submit(path, fields, allow=allow)

    def submit(self, path, fields, *, allow=()):
        return self._request("post", path, allow, data=fields)

    def send(self, method, path, *, allow=(), **body):
        self.world.tell(f"{method.upper()} {path} {body}")
        return self._request(method, path, allow, data=body, content_type="application/json")

    def listed(self, path, **query):
        return self.get(path, page_size=1000, **query).json()["results"]

    def _request(self, method, path, allow, **arguments):
        """`allow` has the statuses of the refusals that would be in order."""
        response = getattr(self.client, method)(self._address(path), **arguments)
        refused = response.status_code >= 400 or getattr(response, "refused", False)
        response.bytes, unpacked = content_of(response)
        response.words = unpacked.decode(errors="replace")
        status = 400 if refused and response.status_code < 400 else response.status_code
        if response.status_code == 302:
            response = self.get(response.url, allow=allow)
        assert not refused or status in allow, f"{path} answers {status}: {response.words.split('<main')[-1]}"
        response.ok = not refused
        # There, an owner sees whom to restore, and asks for an archive with everything.
        if "settings/consent" not in path and not arguments.get("query_params", {}).get("withdrawn"):
            for secret in self.world.memory.secrets():
                at = response.words.lower().find(secret.lower())
                assert at < 0, (
                    f"{path} shows what was withdrawn: {response.words[max(at - 150, 0) : at + 150]}"
                )
        return response

    def _address(self, path):
        project = self.world.project_id
        if path.startswith("api/"):
            return f"/api/v1/projects/{project}/{path[4:]}"
        return path if path.startswith("/") else f"/projects/{project}/{path}"
