from difflib import get_close_matches
from typing import Any

from rest_framework import serializers

from induction.spacing import SPACINGS
from lexicon_app.formats.documents import MENUS, Mapping, Record
from lexicon_app.formats.limits import MAX_CELL_LENGTH
from lexicon_app.formats.source import clean
from lexicon_app.models import Corpus
from lexicon_app.texts.imports import MOST_UTTERANCES
from lexicon_app.web.requests import name_and_bytes

LATEST_MS = 1000 * 3600 * 1000
_TOO_LONG = "The sentences that runs leave out for their length."


def text(**more: Any) -> serializers.CharField:
    usual: dict[str, Any] = {"max_length": MAX_CELL_LENGTH, "required": False, "allow_blank": True}
    return serializers.CharField(**usual | more)


def translations_field(**more: Any) -> serializers.DictField:
    explained = "Translations beside the one that the models use, by language tag."
    return serializers.DictField(child=text(), required=False, help_text=explained, **more)


def languages_field() -> serializers.DictField:
    explained = "By tier or column, the language tag of a further translation. Empty leaves it out."
    return serializers.DictField(child=text(), required=False, help_text=explained)


def spacing_field(**more: Any) -> serializers.ChoiceField:
    return serializers.ChoiceField(list(SPACINGS.items()), **more)


def replace_field() -> serializers.BooleanField:
    explained = (
        "Whether this is a new version of the corpus with its name or content. "
        "Left out, the content decides, but no sentence is removed."
    )
    return serializers.BooleanField(default=None, allow_null=True, help_text=explained)


class RecordSerializer(serializers.Serializer):
    id = text(source="source_id", max_length=200, help_text="Your own id, unique within the corpus.")
    transcription = text(required=True, allow_blank=False)
    translation = text(allow_null=True)
    other_translations = translations_field()
    spelling = text()
    speaker = text(max_length=200)
    start_ms = serializers.IntegerField(required=False, allow_null=True, min_value=0, max_value=LATEST_MS)
    end_ms = serializers.IntegerField(required=False, allow_null=True, min_value=0, max_value=LATEST_MS)
    recording = text(max_length=255)

    def to_internal_value(self, data: Any) -> Any:
        """Fields of the caller's own are passed over, but a misspelt one would silently lose its values."""
        for name in data.keys() - self.fields.keys() if isinstance(data, dict) else ():
            meant = get_close_matches(name.lower(), list(self.fields), 1, 0.85)
            if meant and meant[0] not in data:
                raise serializers.ValidationError({name: f"There is no such field. Did you mean {meant[0]}?"})
        return super().to_internal_value(data)

    def validate(self, attrs: dict[str, Any]) -> Any:
        values: dict[str, Any] = {
            name: clean(value) if isinstance(value, str) else value
            for name, value in attrs.items()
            if value is not None
        }
        if not values["transcription"]:
            raise serializers.ValidationError({"transcription": "This field may not be blank."})
        if values.get("end_ms", LATEST_MS) < values.get("start_ms", 0):
            raise serializers.ValidationError({"end_ms": "This is before start_ms."})
        others = {tag: clean(text) for tag, text in values.pop("other_translations", {}).items()}
        return Record(**values, other_translations=others)


class RecordsSerializer(serializers.Serializer):
    utterances = serializers.ListField(child=RecordSerializer(), min_length=1, max_length=MOST_UTTERANCES)


class JsonCorpusSerializer(RecordsSerializer):
    name = serializers.CharField(max_length=240, required=False)
    replace = replace_field()
    spacing = spacing_field(required=False)


class FileCorpusSerializer(serializers.Serializer):
    file = serializers.FileField(allow_empty_file=True)
    translations = serializers.FileField(required=False, help_text="A translation for each line of `file`.")
    name = serializers.CharField(max_length=240, required=False)
    transcription = text(
        help_text="The tier, marker or column. Several are joined by “ + ”. Left out, it is proposed."
    )
    translation = text(help_text="Empty for none.")
    spelling = text()
    encoding = text()
    glosses = text(help_text="The line that glosses its words. Empty for none.")
    languages = languages_field()
    replace = replace_field()
    spacing = spacing_field(required=False)

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        """The arguments of `import_file` and `preview`."""
        name, data = name_and_bytes(attrs["file"])
        return {
            "name": clean(attrs.get("name", name)),
            "data": data,
            "mapping": Mapping(*map(attrs.get, MENUS))._replace(languages=attrs.get("languages") or None),
            "translations": name_and_bytes(attrs["translations"]) if "translations" in attrs else None,
            "spacing": attrs.get("spacing"),
            "replace": attrs.get("replace"),
        }


class CorpusSerializer(serializers.ModelSerializer):
    spacing = spacing_field(source="reading.spacing")
    letters = text(source="reading.letters", max_length=100, help_text="The marks that are letters.")
    remarks = text(
        source="reading.remarks", max_length=100, help_text="The brackets that hold remarks, such as ()[]."
    )
    keep_case = serializers.BooleanField(source="reading.keep_case", help_text="Capitals are phonemes.")

    class Meta:
        model = Corpus
        fields = [
            "id",
            "name",
            "format",
            "mapping",
            "spacing",
            "letters",
            "remarks",
            "keep_case",
            "size",
            "translated",
            "withdrawn",
            "skipped",
            "doubts",
            "updated",
        ]
        read_only_fields = [
            name for name in fields if name not in ("spacing", "letters", "remarks", "keep_case")
        ]


class ChangesSerializer(serializers.Serializer):
    added = serializers.IntegerField()
    updated = serializers.IntegerField()
    removed = serializers.IntegerField()
    unchanged = serializers.IntegerField()


class ImportedSerializer(CorpusSerializer):
    changes = ChangesSerializer(read_only=True)
    others = serializers.ListField(
        child=serializers.DictField(), read_only=True, help_text="The same for each further text of a zip."
    )
    too_long = serializers.ListField(child=serializers.CharField(), read_only=True, help_text=_TOO_LONG)

    class Meta(CorpusSerializer.Meta):
        fields = [*CorpusSerializer.Meta.fields, "changes", "others", "too_long"]


class ChoiceSerializer(serializers.Serializer):
    name = serializers.CharField()
    filled = serializers.IntegerField()
    language = serializers.CharField(allow_blank=True)
    samples = serializers.ListField(child=serializers.CharField())


class DifferenceSerializer(serializers.Serializer):
    before = RecordSerializer(allow_null=True)
    after = RecordSerializer(allow_null=True)
    loses_correction = serializers.BooleanField()
    loses_marks = serializers.BooleanField()


class PreviewSerializer(serializers.Serializer):
    format = serializers.CharField(source="document.format")
    mapping = serializers.DictField(source="document.mapping._asdict")
    choices = ChoiceSerializer(source="document.choices", many=True)
    skipped = serializers.ListField(source="document.skipped")
    too_long = serializers.ListField(child=serializers.CharField(), help_text=_TOO_LONG)
    doubts = serializers.ListField(source="document.doubts", child=serializers.CharField())
    translated = serializers.IntegerField()
    spacing = spacing_field(source="reading.spacing")
    updates = serializers.IntegerField(source="corpus.pk", allow_null=True, help_text="The corpus's id.")
    changes = ChangesSerializer()
    differences = DifferenceSerializer(many=True, help_text="The first 50, with hand work at stake first.")
