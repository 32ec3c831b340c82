"""The OpenAPI document and the reference page. Both are public."""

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


# Both views are CSRF-exempt so that a POST gets a 405, as anywhere else in the API.
@csrf_exempt
@login_not_required
@require_safe
def document(request: HttpRequest, api: NinjaAPI) -> HttpResponse:
    return JsonResponse(_openapi_document(api))


@csrf_exempt
@login_not_required
@require_safe
def page(request: HttpRequest, api: NinjaAPI) -> HttpResponse:
    schema = _openapi_document(api)
    context = {
        "info": schema["info"],
        "endpoints": reference.endpoints(schema),
        "shapes": reference.response_schemas(schema),
        "codes": list(Code),
    }
    return render(request, "api/reference.html", context)
