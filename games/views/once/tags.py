"""`{% csrf_token %}` also gives its form a `once`, so that no form can be left without one."""

from django import template
from django.template.base import Parser, Token
from django.template.defaulttags import CsrfTokenNode
from django.utils.html import format_html
from django.utils.safestring import SafeString

from games.models.keys import new_key
from games.views.once.requests import FIELD, FORM_PREFIX

register = template.Library()


class FormTokensNode(CsrfTokenNode):
    def render(self, context: template.Context) -> SafeString:
        csrf_field = super().render(context)
        if not csrf_field:  # drawn for everyone at once, and not for one request
            return SafeString()
        once = FORM_PREFIX + new_key()
        return format_html('{}<input type="hidden" name="{}" value="{}">', csrf_field, FIELD, once)


@register.tag
def csrf_token(parser: Parser, token: Token) -> FormTokensNode:
    return FormTokensNode()
