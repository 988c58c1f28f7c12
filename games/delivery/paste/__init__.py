"""The site's own HTML as text for other places, so that nothing is worded twice."""

from games.delivery.paste.blocks import read_html
from games.delivery.paste.formats import BBCODE, DISCORD, FORMATS, MARKDOWN, PLAIN, Format
from games.delivery.paste.parts import parts_of
