"""Making claims as a browser does: by sending what the form has ticked."""

import re
from html.parser import HTMLParser

from tests.playing import Refused


class _Ticked(HTMLParser):
    def __init__(self):
        super().__init__()
        self.fields = {}
        self._select = None

    def handle_starttag(self, tag, attributes):
        named = dict(attributes)
        if tag == "select":
            self._select = named["name"]
            self.fields[self._select] = ""
        elif tag == "option" and "selected" in named:
            self.fields[self._select] = named["value"]
        elif "checked" in named or named.get("name") == "nights":
            self.fields[named["name"]] = named["value"]


def claim_form_in(page):
    return re.search(r'<form\s+class="claim-form".*?</form>', page, re.DOTALL)[0]


def ticked(page):
    reader = _Ticked()
    reader.feed(claim_form_in(page))
    return reader.fields


def claim(person, changes=None):
    """Opens the form, changes some of its fields, and posts it."""
    return person.do("claim/", **ticked(person.page("claim/")) | (changes or {}))


def refusal_to_claim(person, changes=None):
    try:
        claim(person, changes)
    except Refused as refusal:
        return str(refusal)
    raise AssertionError("the claim was posted")
