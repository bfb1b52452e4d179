"""What a caller means by giving a project another tag."""

from lexicon_app.formats.languages import as_tag, from_tag
from lexicon_app.languages.retagging import retag
from lexicon_app.languages.switching import switch_language
from lexicon_app.models import Project
from lexicon_app.texts.translation_language import seeming_language


def choose_language(project: Project, tag: str, **_: object) -> None:
    """The tag was only wrong, unless the project has that language too or is plainly in the one it says."""
    project.refresh_from_db()
    present, other = from_tag(project.gloss_tag), as_tag(tag, [project.gloss_tag, *project.other_tags])
    another = present and from_tag(tag) not in ("", present)
    if other in project.other_tags or (another and seeming_language(project) == present):
        switch_language(project, other)
    else:
        retag(project, project.gloss_tag, tag)
