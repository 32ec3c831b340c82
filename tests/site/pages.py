"""A browser with no JavaScript: it reads real pages, and sends what their forms hold."""

import re
from functools import cached_property
from urllib.parse import urldefrag, urljoin

from bs4 import BeautifulSoup
from django.test import Client


def text_of(tag):
    return re.sub(r" ([.,:;])", r"\1", " ".join(tag.get_text(" ").split()))


def form_of(button):
    return (
        button.find_parent("html").find(id=button["form"])
        if button.get("form")
        else button.find_parent("form")
    )


def button_request(button, page_url, typed):
    """Return the URL and data that a browser would send when this button is pressed."""
    form = form_of(button)
    url = urldefrag(urljoin(page_url, button.get("formaction") or form.get("action"))).url
    pressed = {button["name"]: button.get("value", "")} if button.has_attr("name") else {}
    return url, Page.form_data(form) | typed | pressed


class Ticking:
    """Lets a page that has a `soup` tick its pickers."""

    def tick(self, *names, untick=()):
        """Tick a picker's boxes by their things' names, and untick others. The next press posts that."""
        for name in (*names, *untick):
            rows = (
                each
                for each in self.soup.select(".pick-box")
                if text_of(each.b).removesuffix(" again") == name
            )
            box = next(each.input for each in rows if each.input.has_attr("checked") == (name in untick))
            assert not box.has_attr("disabled"), f"{name} can't be changed on {self}"
            for other in self.soup.find_all("input", {"type": "radio", "name": box["name"]}):
                del other["checked"]
            del box["checked"]
            if name in names:
                box["checked"] = ""
        return self


class Page(Ticking):
    def __init__(self, client, response):
        self.client, self.response = client, response
        self.status = response.status_code
        self.url = response.wsgi_request.get_full_path()
        self.html = response.getvalue()

    @cached_property
    def soup(self):
        return BeautifulSoup(self.html, "html.parser", from_encoding="utf-8", store_line_numbers=False)

    @cached_property
    def text(self):
        return text_of(self.soup)

    def __contains__(self, text):
        return text in self.text

    def __repr__(self):
        return f"<{self.status} {self.url}: {self.text}>"

    def named(self, selector):
        return [(tag.get("aria-label") or text_of(tag), tag) for tag in self.soup.select(selector)]

    def every_step(self):
        """Yield this page and then, if it is a level-up form, each step that it hasn't drawn."""
        yield self
        for step in self.soup.select("[data-not-loaded]"):
            request = button_request(self.soup.find(id=f"tab-{step['data-page']}"), self.url, {})
            yield Page(self.client, self.client.post(*request, follow=True))

    def step_with(self, selector, label):
        """Return the first step that has the element, as a player would look for it, or else this page."""
        for page in self.every_step():
            if any(name.startswith(label) for name, _ in page.named(selector)):
                return page
        return self

    def find(self, selector, label):
        """Return the element whose name is `label`, or else the first whose name starts with it."""
        named = self.named(selector)
        found = [tag for name, tag in named if name == label] or [
            tag for name, tag in named if name.startswith(label)
        ]
        assert found, f"No {label!r} among {[name for name, _ in named]} on {self}"
        return found[0]

    def follow(self, label):
        href = self.step_with("a", label).find("a", label)["href"].partition("#")[0]
        return Page(
            self.client,
            self.client.get(self.url.partition("?")[0] + href if href[0] == "?" else href, follow=True),
        )

    def value(self, name):
        return self.form_data(self.soup.find(attrs={"name": name}).find_parent("form"))[name][-1]

    @staticmethod
    def form_data(form):
        data = {}
        for field in form.select("input[name], textarea[name], select[name]"):
            if field.name == "textarea":
                value = field.get_text().removeprefix("\n")
            elif field.name == "select":
                value = (field.find("option", selected=True) or field.find("option"))["value"]
            elif field.get("type") in ("checkbox", "radio"):
                value = field.get("value", "on") if field.has_attr("checked") else None
                value = None if field.has_attr("disabled") else value
            else:
                value = field.get("value", "")
            if value is not None:
                data.setdefault(field["name"], []).append(value)
        return data

    def request_for(self, label, typed=None, /, **more):
        """Return the URL and data that pressing a button would post."""
        button = self.step_with("button", label).find("button", label)
        form = form_of(button)
        typed = (typed or {}) | more
        missing = [name for name in typed if not form.find(attrs={"name": name})]
        assert not missing, f"The form has no field {missing}"
        return button_request(button, self.url, typed)

    def press(self, label, typed=None, /, **more):
        return Page(self.client, self.client.post(*self.request_for(label, typed, **more), follow=True))


class Visitor:
    def __init__(self):
        self.client = Client()

    def open(self, target):
        url = target if isinstance(target, str) else target.get_absolute_url()
        return Page(self.client, self.client.get(url, follow=True))

    def post(self, url, data=None, **options):
        return Page(self.client, self.client.post(url, data or {}, follow=True, **options))
