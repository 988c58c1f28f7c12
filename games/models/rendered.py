"""Text that is stored with its HTML, so that showing it needs no parsing."""

from collections.abc import Collection
from typing import Any

from django.db import models

from games.locks.readers import unlocked
from games.markup import html

_SOURCES = {"text", "counted"}


class RenderedText(models.Model):
    """The HTML is a cache. Change the text only through `save`, which renews it."""

    text: "models.TextField[str, str]"

    html = models.TextField(blank=True, default="", db_default="", editable=False)
    html_version = models.PositiveSmallIntegerField(
        default=0, db_default=0, db_index=True, editable=False
    )

    class Meta:
        abstract = True

    def save(self, **options: Any) -> None:
        fields = options.get("update_fields")
        if fields is None or _SOURCES.intersection(fields):
            self.html = self.rendered()
            self.html_version = html.VERSION
            if fields is not None:
                options["update_fields"] = [*fields, "html", "html_version"]
        super().save(**options)

    @property
    def marked_votes(self) -> Collection[int]:
        return ()

    def rendered(self) -> str:
        return unlocked(html.wordless)(self.text, self.marked_votes)

    def as_html(self, post_url: str) -> str:
        """`post_url` takes the number of a post that is quoted."""
        is_current = self.html_version == html.VERSION
        return html.worded(self.html if is_current else self.rendered(), post_url)
