"""An archive as the response that both the pages and the API send."""

from django.http import StreamingHttpResponse
from django.utils import timezone
from django.utils.http import content_disposition_header
from django.utils.text import slugify

from lexicon_app.archives.projects import project_stream
from lexicon_app.archives.writing import EXTENSION, Stream
from lexicon_app.models import Project

MEDIA_TYPE = "application/octet-stream"


def archive_response(project: Project, *, with_withdrawn: bool) -> StreamingHttpResponse:
    stem = slugify(project.name, allow_unicode=True) or "project"
    content = project_stream(project, with_withdrawn=with_withdrawn)
    return attachment(content, f"{stem}-with-withdrawn" if with_withdrawn else stem)


def attachment(content: Stream, stem: str) -> StreamingHttpResponse:
    """If the stream fails, the connection is cut, and the browser does not keep half a file."""
    disposition = content_disposition_header(True, f"{stem}-{timezone.now():%Y-%m-%d}{EXTENSION}")
    headers = {"Content-Disposition": disposition, "Cache-Control": "no-store"}
    return StreamingHttpResponse(content, content_type=MEDIA_TYPE, headers=headers)
