import pytest
from django import forms
from django.forms.renderers import DjangoTemplates, get_default_renderer
from django.utils.safestring import mark_safe

ATTRIBUTES = {"required": True, "disabled": False, "maxlength": 2000, "data-ipa": "", "title": "<a & 'b'>"}


@pytest.mark.parametrize("kind", [forms.TextInput, forms.HiddenInput, forms.NumberInput, forms.CheckboxInput])
@pytest.mark.parametrize("value", [None, "", 0, 12345.5, True, False, '"><script>ŋ&amp;'])
def test_an_input_is_written_as_django_writes_it_and_without_a_template(kind, value, monkeypatch):
    widget = kind(ATTRIBUTES | {"placeholder": mark_safe("&amp;")})
    usual = widget.render('a"-gloss:fr', value, renderer=DjangoTemplates())
    monkeypatch.setattr(get_default_renderer(), "get_template", None)
    assert widget.render('a"-gloss:fr', value) == usual
