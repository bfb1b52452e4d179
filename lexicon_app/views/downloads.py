from io import BytesIO

from django.http import FileResponse
from django.utils.text import slugify

from lexicon_app.models import Project


def download(project: Project, name: str, content: bytes, media_type: str) -> FileResponse:
    """`name`, such as `lexicon.csv`, follows the project's own in the file's name."""
    filename = f"{slugify(project.name, allow_unicode=True) or 'fieldlex'}-{name}"
    return FileResponse(BytesIO(content), as_attachment=True, filename=filename, content_type=media_type)
