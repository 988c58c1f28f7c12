"""The registry of variants."""

from typing import Any

from engine.contract import Variant
from engine.errors import RuleError, quoted
from engine.gods.variant import Gods
from engine.superposition.variant import Superposition

AnyVariant = Variant[Any, Any]

VARIANTS: dict[str, AnyVariant] = {Superposition.key: Superposition(), Gods.key: Gods()}


def variant_named(key: object) -> AnyVariant:
    if isinstance(key, str) and key in VARIANTS:
        return VARIANTS[key]
    raise RuleError(f"unknown variant {quoted(key)}; this version plays {', '.join(VARIANTS)}")
