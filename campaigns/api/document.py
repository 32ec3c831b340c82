"""The API's OpenAPI document."""

from typing import Any

from ninja import NinjaAPI
from ninja.openapi.schema import OpenAPISchema
from ninja.operation import Operation

from campaigns.api.errors import JSON, ROOT, Error

ERROR = {"description": "An error", "content": {JSON: {"schema": {"$ref": "#/components/schemas/Error"}}}}


class Api(NinjaAPI):
    def get_openapi_operation_id(self, operation: Operation) -> str:
        """Use the view's name. Generated clients name their methods after it, so it must not change."""
        return operation.view_func.__name__

    def get_openapi_schema(self, **options: Any) -> OpenAPISchema:
        document = super().get_openapi_schema(path_prefix=ROOT)
        error = Error.model_json_schema(ref_template="#/components/schemas/{model}")
        document["components"]["schemas"] |= {**error.pop("$defs"), "Error": error}
        for methods in document["paths"].values():
            for operation in methods.values():
                operation["responses"] |= {"4XX": ERROR, "5XX": ERROR}
        return document
