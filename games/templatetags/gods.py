"""What the templates of Gods need, and no others."""

from django import template

from engine.fields import Json
from engine.gods.telling import sentence
from games.table import Table

register = template.Library()


@register.filter
def told(table: Table, happening: Json) -> str:
    return sentence(happening, table.names)
