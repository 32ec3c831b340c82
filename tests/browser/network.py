"""A bad network between one person's browser and the site."""


class BadNetwork:
    """Holds back, loses or cuts off the answers to POSTs. Other requests pass."""

    def __init__(self, person):
        self.page = person.page
        self.is_holding, self.held = False, []
        self.answers_to_lose = self.requests_to_cut = 0
        self.page.route("**/*", self._handle)

    def _handle(self, route):
        if route.request.method != "POST":
            route.fallback()
        elif self.requests_to_cut:
            self.requests_to_cut -= 1
            route.abort("connectionfailed")
        elif self.answers_to_lose:
            self.answers_to_lose -= 1
            route.fetch(max_redirects=0)
            route.abort("connectionreset")
        elif self.is_holding:
            self.held.append((route, route.fetch(max_redirects=0)))
        else:
            route.fallback()

    def hold(self):
        """Let the server act on each POST, and keep its answer back until `release`."""
        self.is_holding = True

    def wait_until_held(self):
        while not self.held:
            self.page.wait_for_timeout(50)

    def release(self):
        self.wait_until_held()
        self.is_holding = False
        while self.held:
            route, answer = self.held.pop(0)
            route.fulfill(response=answer)
