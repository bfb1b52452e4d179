from typing import Any

from django import template

from lexicon_app.archives.automatic import last_failure
from lexicon_app.storage.room import nearly_full

register = template.Library()


@register.inclusion_tag("archives/warnings.html")
def disk_warnings(user: Any) -> dict[str, Any]:
    return {"user": user, "nearly_full": nearly_full(), "failure": last_failure()}
