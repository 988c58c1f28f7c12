"""Parts of personal panels that are the same on many pages.

    {% same_for person.seat person.job %}…{% endsame_for %}

Among the pages of one rush (reads/rush.py), the part is drawn once for each set of those values,
in each language. It must show nothing else that is personal.
"""

from django import template
from django.template.base import FilterExpression, NodeList, Parser, Token

from games.languages import wording
from games.reads.rush import Rush

register = template.Library()


class SameForNode(template.Node):
    def __init__(self, nodelist: NodeList, values: list[FilterExpression]) -> None:
        self.nodelist = nodelist
        self.values = values

    def render(self, context: template.Context) -> str:
        rush = context.get("loaded")
        if not isinstance(rush, Rush):
            return self.nodelist.render(context)
        key = (self, wording(), repr([value.resolve(context) for value in self.values]))
        if key not in rush.fragments:
            rush.fragments[key] = self.nodelist.render(context)
        return rush.fragments[key]


@register.tag
def same_for(parser: Parser, token: Token) -> SameForNode:
    values = [parser.compile_filter(value) for value in token.split_contents()[1:]]
    nodelist = parser.parse(("endsame_for",))
    parser.delete_first_token()
    return SameForNode(nodelist, values)
