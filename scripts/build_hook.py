"""Compiles the catalogues whenever the project is built or installed, with no need of gettext."""

from pathlib import Path
from typing import Any

import polib
from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class CompileCatalogues(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        for catalogue in Path(self.root, "games", "locale").rglob("*.po"):
            polib.pofile(catalogue).save_as_mofile(str(catalogue.with_suffix(".mo")))
