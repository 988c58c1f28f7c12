"""A translator that needs no catalogue."""

import re


class StandIn:
    """Its sentences start with their places and have no spaces, as Japanese ones may."""

    def __init__(self, is_in_force=lambda: True):
        self.is_in_force = is_in_force

    def gettext(self, message):
        if not self.is_in_force():
            return message
        return "".join(re.findall(r"\{\w+\}", message)) + "です"

    def ngettext(self, singular, plural, number):
        return self.gettext(singular if number == 1 else plural)

    def pgettext(self, context, message):
        return self.gettext(message)
