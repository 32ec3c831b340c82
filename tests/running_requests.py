"""Lets a test wait for the requests that its closed browser left running, before it empties the database."""

from threading import Condition

from django.http import HttpResponse

WAIT_PATH = "/tests/wait-for-requests"
MAX_SECONDS = 25

running, finished = set(), Condition()


def middleware(get_response):
    def count_or_wait(request):
        if request.path == WAIT_PATH:
            with finished:
                is_idle = finished.wait_for(lambda: not running, MAX_SECONDS)
            return HttpResponse(status=204 if is_idle else 503)
        with finished:
            running.add(request)
        try:
            return get_response(request)
        finally:
            with finished:
                running.remove(request)
                finished.notify_all()

    return count_or_wait
