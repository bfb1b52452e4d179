from typing import Any

from django import template

from annotation.speakers.members import places
from annotation.speakers.spoken_words import other_forms_said, recordings_of
from lexicon_app.models import Entry, Project

register = template.Library()
register.simple_tag(places)


@register.inclusion_tag("speakers/spoken_word.html")
def word_aloud(project: Project, entry: Entry) -> dict[str, Any]:
    speakers = project.speakers.filter(withdrawn=False)
    own = [(entry, word) for word in recordings_of(entry)]
    return {"project": project, "entry": entry, "said": own + other_forms_said(entry), "speakers": speakers}
