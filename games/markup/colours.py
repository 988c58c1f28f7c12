"""Players' colours. Each becomes one of a few that read well in both themes, and none is blue."""

import colorsys

import webcolors

# The top of each range of hue, in degrees. Blue is the mod's, from cyan to violet.
_HUES = (
    (15, "red"),
    (45, "orange"),
    (70, "yellow"),
    (165, "green"),
    (278, None),
    (315, "purple"),
    (345, "pink"),
    (360, "red"),
)


def palette_colour(asked: str) -> str | None:
    """None for a shade of blue, and for what is no colour."""
    asked = asked.strip("\"' ").lower()
    try:
        rgb = webcolors.hex_to_rgb(asked) if asked.startswith("#") else webcolors.name_to_rgb(asked)
    except ValueError:
        return None
    hue, saturation, _ = colorsys.rgb_to_hsv(*rgb)
    colour = next(name for top, name in _HUES if hue * 360 <= top)
    if saturation == 0 or (colour and saturation < 0.15):
        return "grey"
    return colour
