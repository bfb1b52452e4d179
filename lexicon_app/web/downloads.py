import re
from io import BytesIO
from typing import IO

from django.http import FileResponse, Http404, HttpRequest, HttpResponse
from django.utils.text import slugify

from lexicon_app.models import Project


def download(project: Project, name: str, content: bytes | IO[bytes], media_type: str) -> FileResponse:
    """`name`, such as `lexicon.csv`, follows the project's own in the file's name."""
    filename = f"{slugify(project.name, allow_unicode=True) or 'fieldlex'}-{name}"
    file = BytesIO(content) if isinstance(content, bytes) else content
    return FileResponse(file, as_attachment=True, filename=filename, content_type=media_type)


def audio(request: HttpRequest, content: bytes) -> HttpResponse:
    """A WAV clip. Safari plays nothing from a server that ignores its byte ranges."""
    if not content:
        raise Http404
    response = HttpResponse(
        content, "audio/wav", headers={"Accept-Ranges": "bytes", "Cache-Control": "private, no-cache"}
    )
    if asked := re.fullmatch(r"bytes=(\d{1,12})-(\d{0,12})", request.headers.get("Range", "")):
        first, last = int(asked[1]), min(int(asked[2] or len(content)), len(content) - 1)
        if first <= last:
            response.content, response.status_code = content[first : last + 1], 206
            response["Content-Range"] = f"bytes {first}-{last}/{len(content)}"
    return response
