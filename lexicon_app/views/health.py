from django.db import Error
from django.http import HttpRequest, JsonResponse

from lexicon_app.jobs.presence import worker_present


def health(request: HttpRequest) -> JsonResponse:
    try:
        state = {"database": True, "worker": worker_present()}
    except Error:
        state = {"database": False, "worker": False}
    return JsonResponse(state, status=200 if state["worker"] else 503)
