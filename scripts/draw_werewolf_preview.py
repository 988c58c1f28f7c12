"""Draws the picture for links to a game of Werewolf. It has no words, so suits every language."""

import shutil
from base64 import b64encode
from pathlib import Path

from playwright.sync_api import sync_playwright

ART = Path(__file__).resolve().parent.parent / "static/art/werewolf"
PAGE = """
<style>
  body {{ margin: 0; background: #1d1035 }}
  img {{ position: absolute; top: 65px; left: 415px; width: 346px;
         border: 12px solid #fffaf2; border-radius: 36px; box-shadow: 0 12px 36px #0008 }}
</style>
<img src="{villager}" style="transform: translate(-320px, 30px) rotate(-11deg) scale(0.92)">
<img src="{werewolf}" style="transform: translate(320px, 30px) rotate(11deg) scale(0.92)">
<img src="{villager}">
<img src="{werewolf}" style="opacity: 0.45; box-shadow: none">
"""


def _address_of(role: str) -> str:
    drawing = (ART / f"roles/{role}.svg").read_bytes()
    return f"data:image/svg+xml;base64,{b64encode(drawing).decode()}"


def main() -> None:
    with sync_playwright() as playwright:
        path = shutil.which("chromium-headless-shell") or shutil.which("chromium")
        browser = playwright.chromium.launch(executable_path=path)
        page = browser.new_page(viewport={"width": 1200, "height": 630})
        page.set_content(PAGE.format(villager=_address_of("townie"), werewolf=_address_of("mafia")))
        page.screenshot(path=ART / "preview.png")


if __name__ == "__main__":
    main()
