from typing import Any

from django.core.exceptions import RequestDataTooBig, TooManyFilesSent
from rest_framework import serializers
from rest_framework.response import Response
from rest_framework.serializers import BaseSerializer
from rest_framework.views import exception_handler

from lexicon_app.errors import REFUSALS, TooManyGuesses
from lexicon_app.web.failures import failure_of
from lexicon_app.web.problems import TOO_MANY_FILES


class SearchSerializer(serializers.Serializer):
    q = serializers.CharField(required=False, allow_blank=True, help_text="Text to find in either language.")
    exact = serializers.BooleanField(required=False, help_text="Match diacritics too.")


class FileSerializer(serializers.Serializer):
    file = serializers.FileField(allow_empty_file=True)


def checked(serializer: type[BaseSerializer], data: Any, **more: Any) -> Any:
    instance = serializer(data=data, **more)
    instance.is_valid(raise_exception=True)
    return instance.validated_data


def explain(error: Exception, context: dict[str, Any]) -> Response | None:
    if isinstance(error, REFUSALS):
        return Response({"detail": str(error)}, status=429 if isinstance(error, TooManyGuesses) else 400)
    if isinstance(error, RequestDataTooBig):
        return Response({"detail": "The request is larger than 64 MB."}, status=413)
    if isinstance(error, TooManyFilesSent):
        return Response({"detail": TOO_MANY_FILES}, status=413)
    if isinstance(error, RecursionError):
        return Response({"detail": "The JSON is nested too deeply."}, status=400)
    if failure := failure_of(error):
        return Response({"detail": failure.reason}, status=failure.status)
    return exception_handler(error, context)
