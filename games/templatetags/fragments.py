"""Parts of personal panels that are the same on many pages.

    {% same_for is_host=viewer.is_host %}…{% endsame_for %}
    {% same_for_each person=realm.people %}…{% endsame_for_each %}

Among the pages of one rush (reads/rush.py), the part is drawn once for each set of those values.
It sees only them and the game, so it can't carry one page's secret to another.
Values are told apart by their `repr`, so pass plain data, or rows whose `repr` is their own.
"""

from collections.abc import Iterator

from django import template
from django.template.base import Parser, Token, token_kwargs

from engine.fields import Json
from games.delivery.texts import unindented
from games.reads.rush import Rush

register = template.Library()

_PUBLIC = ("loaded", "game", "phase", "embeds_files")


class SameFor(template.Node):
    def __init__(self, parser: Parser, token: Token) -> None:
        tag, *named = token.split_contents()
        self.values = token_kwargs(named, parser)
        if named:
            raise template.TemplateSyntaxError(f"{tag} takes only name=value")
        self.nodelist = parser.parse((f"end{tag}",))
        parser.delete_first_token()

    def render(self, context: template.Context) -> str:
        loaded = context.get("loaded")
        if not isinstance(loaded, Rush):
            token = {"csrf_token": context.get("csrf_token")}
            return " ".join(self._drawn(context, case | token) for case in self.cases(context))
        # As in a frame, its forms have no token: the script takes the page's.
        known = loaded.fragments(self)
        parts = []
        for case in self.cases(context):
            key = repr(case)
            if key not in known:
                known[key] = self._drawn(context, case)
            parts.append(known[key])
        return " ".join(parts)

    def cases(self, context: template.Context) -> Iterator[Json]:
        yield {name: value.resolve(context) for name, value in self.values.items()}

    def _drawn(self, context: template.Context, values: Json) -> str:
        public = {name: context.get(name) for name in _PUBLIC}
        return unindented(self.nodelist.render(context.new(public | values)))


class SameForEach(SameFor):
    def cases(self, context: template.Context) -> Iterator[Json]:
        [(name, items)] = self.values.items()
        return ({name: item} for item in items.resolve(context))


register.tag("same_for", SameFor)
register.tag("same_for_each", SameForEach)
