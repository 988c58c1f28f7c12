"""Odds as players see them: rounded, so that they don't give away the count of worlds."""

from typing import TypedDict


class Odds(TypedDict):
    text: str
    permille: int  # 0 and 1000 only when exact


def odds(part: int, whole: int) -> Odds:
    if 0 < part * 1000 < whole:
        return {"text": "<0.1%", "permille": 1}
    if 0 < (whole - part) * 1000 < whole:
        return {"text": ">99.9%", "permille": 999}
    permille = (2000 * part + whole) // (2 * whole)
    return {"text": f"{permille / 10:g}%", "permille": permille}
