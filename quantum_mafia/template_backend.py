"""Django's templates, with numbers as CSS, SVG and scripts read them: 0.5, and never 0,5."""

from typing import Any

from django.http import HttpRequest
from django.template.backends import django
from django.template.context import make_context
from django.utils.safestring import SafeString


class Template(django.Template):
    def render(self, context: Any = None, request: HttpRequest | None = None) -> SafeString:
        values = make_context(context, request, autoescape=self.backend.engine.autoescape)
        values.use_l10n = False
        return self.template.render(values)


class Templates(django.DjangoTemplates):
    def get_template(self, template_name: str) -> Template:
        return Template(self.engine.get_template(template_name), self)
