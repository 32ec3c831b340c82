"""The WSGI application."""

import gc
import os
from importlib import import_module

from django.conf import settings
from django.core.handlers.wsgi import WSGIHandler
from django.core.wsgi import get_wsgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "campaigns.site.settings")

application = get_wsgi_application()


def with_outbox(site_url: str) -> WSGIHandler:
    """The application, with the outbox's worker started. Call it after forking, which loses threads."""
    # Its models can be imported only now that Django is set up.
    from campaigns.notices.worker import Worker

    Worker(site_url).start()
    # Load the views now, and spare the garbage collector going through them all during a request.
    import_module(settings.ROOT_URLCONF)
    gc.freeze()
    return application
