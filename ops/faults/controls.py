"""What a person could pick in a panel."""

import json
from collections import defaultdict
from html.parser import HTMLParser


class Controls(HTMLParser):
    def __init__(self, html: str) -> None:
        super().__init__()
        self.action = ""  # of the form that names a phase
        self.phase: int | None = None
        self.picks: dict[str, list[int]] = defaultdict(list)  # by field
        self.piles: dict[int, int] = {}  # how many votes or points each place has
        self._form = ""
        self._pile = 0
        self._open: list[str] = []  # the places of the shared board that this player may pick
        self.feed(html)

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        attributes = {name: value or "" for name, value in attrs}
        value = attributes.get("value")
        if tag == "form":
            self._form = attributes.get("action", "").rpartition("/")[2]
        elif "data-open" in attributes:
            self._open = [str(place) for place in json.loads(attributes["data-open"])]
        elif tag == "label":
            self._pile = len(attributes.get("data-pile", "").split())
        elif tag == "input" and value and attributes.get("name") == "phase":
            self.action = self._form
            self.phase = int(value)
        elif attributes.get("type") == "radio" and value:
            self.piles[int(value)] = self._pile
            if "disabled" not in attributes or value in self._open:
                self.picks[attributes["name"]].append(int(value))
