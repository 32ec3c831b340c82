"""Checking every folded text in the database against its source."""

from django.apps import apps

from campaigns.campaign.folded_text import fold, folded_fields


def wrongly_folded():
    """Return the model, id and field of each text whose folded copy is out of date."""
    return [
        (model._meta.label, row["pk"], source)
        for model in apps.get_models()
        if (fields := folded_fields(model))
        for row in model.objects.values("pk", *fields, *fields.values())
        for source, copy in fields.items()
        if row[copy] != fold(row[source])
    ]
