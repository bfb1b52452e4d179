from typing import Any

from rest_framework import mixins, serializers

from lexicon_app.models import Slip
from lexicon_app.projects.access import ProjectViewSet
from lexicon_app.texts.slips import resolve_slip, slips_of


class SlipSerializer(serializers.ModelSerializer):
    id = serializers.UUIDField(source="uuid", read_only=True)

    class Meta:
        model = Slip
        read_only_fields = ["utterance", "start", "typed", "reading", "gloss", "probability"]
        fields = ["id", *read_only_fields, "outcome"]


class Slips(mixins.ListModelMixin, mixins.RetrieveModelMixin, mixins.UpdateModelMixin, ProjectViewSet):
    """Likely slips, the likeliest first. The outcome `accepted` corrects the sentence."""

    queryset = Slip.objects.none()
    serializer_class = SlipSerializer
    lookup_field = lookup_value_converter = "uuid"
    http_method_names = ["get", "patch", "head", "options"]

    def get_queryset(self) -> Any:
        return slips_of(self.project)

    def perform_update(self, serializer: Any) -> None:
        slip = serializer.instance
        resolve_slip(self.project, slip, serializer.validated_data.get("outcome", slip.outcome))
