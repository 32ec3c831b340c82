"""The WSGI application."""

import gc
import os
from importlib import import_module

from django.conf import settings
from django.core.handlers.wsgi import WSGIHandler
from django.core.wsgi import get_wsgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "campaigns.site.settings")

application = get_wsgi_application()


def load_application(site_url: str) -> WSGIHandler:
    """Start the outbox worker and return the application. Call it after forking, which loses threads."""
    # Its models can be imported only now that Django is set up.
    from campaigns.notices.worker import Worker

    Worker(site_url).start()
    # Import the views now and freeze them, so that garbage collection during a request skips them.
    import_module(settings.ROOT_URLCONF)
    gc.freeze()
    return application
