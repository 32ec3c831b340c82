"""The API's description, for programs and for people. Both are public."""

from functools import cache

from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_safe
from ninja import NinjaAPI

from campaigns.api import reference
from campaigns.api.errors import Code
from rules.engine.model import Json


@cache
def _openapi_document(api: NinjaAPI) -> Json:
    return api.get_openapi_schema()


# Both are exempt so that a POST is told 405, as anywhere else in the API.
@csrf_exempt
@login_not_required
@require_safe
def document(request: HttpRequest, api: NinjaAPI) -> HttpResponse:
    return JsonResponse(_openapi_document(api))


@csrf_exempt
@login_not_required
@require_safe
def page(request: HttpRequest, api: NinjaAPI) -> HttpResponse:
    described = _openapi_document(api)
    context = {
        "info": described["info"],
        "groups": reference.endpoints(described),
        "shapes": reference.answer_shapes(described),
        "codes": list(Code),
    }
    return render(request, "api/reference.html", context)
