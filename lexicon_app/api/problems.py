from typing import Any

from django.core.exceptions import RequestDataTooBig
from rest_framework.response import Response
from rest_framework.views import exception_handler

from lexicon_app.errors import REFUSALS, TooManyAttempts


def explain(error: Exception, context: dict[str, Any]) -> Response | None:
    if isinstance(error, REFUSALS):
        return Response({"detail": str(error)}, status=429 if isinstance(error, TooManyAttempts) else 400)
    if isinstance(error, RequestDataTooBig):
        return Response({"detail": "The request is larger than 64 MB."}, status=413)
    if isinstance(error, RecursionError):
        return Response({"detail": "The JSON is nested too deeply."}, status=400)
    return exception_handler(error, context)
