"""`{% remember a b %}…{% endremember %}` draws its body again only when the content of `a` or `b` differs.

`c=a.b|filter` names a value, as in `{% with %}`. The body sees no other variable, so it can't
show what its key leaves out. The tag is loaded in all templates.
"""

from uuid import uuid4

from django import template
from django.template.base import FilterExpression, NodeList, Parser, Token
from django.utils.html import conditional_escape
from django.utils.safestring import SafeString

from campaigns.speed.memory import recall

register = template.Library()

# These differ in every response, so a gap is left for them. Escaped text has no "<", and can't pass for one.
GAPS = {name: SafeString(f"<{name}>") for name in ("csrf_token", "form_key")}


class RememberNode(template.Node):
    def __init__(self, names: list[str], named: dict[str, FilterExpression], nodelist: NodeList) -> None:
        self.names, self.named, self.nodelist, self.id = names, named, nodelist, uuid4().int

    def render(self, context: template.Context) -> str:
        values = {name: context[name] for name in self.names if name in context}
        values |= {name: value.resolve(context) for name, value in self.named.items()}
        html: str = recall((self.id, values), lambda: self.nodelist.render(context.new(values | GAPS)))
        for name, gap in GAPS.items():
            if gap in html:
                html = html.replace(gap, conditional_escape(context.get(name) or ""))
        return SafeString(html)


@register.tag
def remember(parser: Parser, token: Token) -> RememberNode:
    body = parser.parse(("endremember",))
    parser.delete_first_token()
    words = [word.partition("=") for word in token.split_contents()[1:]]
    named = {name: parser.compile_filter(value) for name, _, value in words if value}
    return RememberNode([name for name, _, value in words if not value], named, body)
