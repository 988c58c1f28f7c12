"""The rules of Quantum Mafia. No Django, clock or I/O."""

from engine.errors import RecordError, RuleError
from engine.records import parse_record, replay, verify
