"""Plain inputs as Django writes them, without the three templates that it goes through for each."""

from html import escape
from typing import Any

from django.forms.renderers import DjangoTemplates
from django.utils.safestring import SafeData

_INPUTS = {f"django/forms/widgets/{name}.html" for name in ("text", "hidden", "number", "checkbox")}


class Renderer(DjangoTemplates):
    """A lexeme's form can have over a hundred inputs."""

    def render(self, template_name: str, context: dict[str, Any], request: Any = None) -> str:
        if template_name not in _INPUTS:
            return super().render(template_name, context, request)
        widget = context["widget"]
        value = [] if widget["value"] is None else [("value", widget["value"])]
        attributes = [("type", widget["type"]), ("name", widget["name"]), *value, *widget["attrs"].items()]
        return f"<input{''.join(_attribute(*each) for each in attributes)}>"


def _attribute(name: str, value: object) -> str:
    if isinstance(value, bool):
        return f" {name}" if value else ""
    return f' {name}="{value if isinstance(value, SafeData) else escape(str(value))}"'
