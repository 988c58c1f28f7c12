"""The estimated balance of a set-up. A sweep computes it, and the database keeps it."""

import hashlib
import json
import subprocess
import sys
from dataclasses import asdict
from datetime import timedelta
from functools import partial

from django.db.models import QuerySet
from django.utils import timezone

from engine import RuleError
from engine.contract import Preset
from engine.fields import Json
from engine.house_rules import AUTO_UNVOTE, FIRM_DEADLINES
from engine.records import header
from engine.simulation import BOTH_KINDS, Tally
from engine.variants import AnyVariant, variant_named
from games import limits
from games.delivery.outgoing import Answer, Result
from games.jobs.channel import Channel, Request
from games.jobs.retries import BackOff
from games.models import Estimate
from games.refusals import Code, Refusal, as_sentence

_METHOD = 2  # raise it when the bots change, and the estimates are made again
_MOST_GAMES = 400  # by each kind of bot
_FEWEST_GAMES = 50
_SECONDS = 20
_TRY_AGAIN_AFTER = timedelta(days=1)  # too few games may only mean that the server was busy
_LOPSIDED = 0.75


def look_up(variant: AnyVariant, preset: Preset, address: str) -> Json:
    etiquette = (AUTO_UNVOTE.key, FIRM_DEADLINES.key)
    rules = {key: value for key, value in preset.house_rules.items() if key not in etiquette}
    preset = Preset(preset.size, preset.options, rules)
    try:
        variant.open(header(variant, preset, [str(n) for n in range(preset.size)], bytes(32)))
    except RuleError as error:
        raise Refusal(Code.AGAINST_THE_RULES, as_sentence(error)) from None
    set_up = {"method": _METHOD, "variant": variant.key, "preset": asdict(preset)}
    key = hashlib.sha256(json.dumps(set_up, sort_keys=True).encode()).hexdigest()
    estimate = Estimate.objects.filter(key=key).first()
    if estimate and _is_worth_another_try(estimate):
        estimate.delete()
        estimate = None
    if estimate is None:
        limits.ESTIMATES.spend(address)
        defaults = {"set_up": set_up, "due_at": timezone.now()}
        estimate, _ = Estimate.objects.get_or_create(key=key, defaults=defaults)
    return {"estimate": estimate.result, "pending": estimate.result is None}


def _is_worth_another_try(estimate: Estimate) -> bool:
    if not (estimate.result and estimate.result["too_few"] and estimate.due_at):
        return False
    return estimate.due_at < timezone.now() - _TRY_AGAIN_AFTER


class EstimateChannel(Channel):
    name = "estimate"
    back_off = BackOff(0)
    most_failures = 1  # the next to ask tries again
    leaves_the_site = False

    def waiting(self) -> QuerySet[Estimate]:
        return Estimate.objects.filter(result__isnull=True).order_by("-due_at")

    def prepare(self, estimate: Estimate) -> Request:
        return partial(_compute, estimate)

    def settle(self, estimate: Estimate, answer: Answer) -> None:
        Estimate.objects.filter(pk=estimate.pk).update(result=estimate.result)


def _compute(estimate: Estimate) -> Answer:
    """In a process of its own: in the embedded server, a busy thread would slow every page."""
    tallies = _play(estimate.set_up | {"seed": estimate.key, "games": _MOST_GAMES})
    estimate.result = _summary(variant_named(estimate.set_up["variant"]), tallies)
    return Answer(Result.SENT)


def _play(asked: Json) -> list[Tally]:
    """What each kind of bot got through in the time."""
    command = [sys.executable, "-m", "games.jobs.playouts"]
    try:
        lines = subprocess.check_output(command, input=json.dumps(asked).encode(), timeout=_SECONDS)
    except subprocess.TimeoutExpired as stopped:
        lines = stopped.output or b""
    tallies: dict[str, Tally] = {bots: Tally() for bots in BOTH_KINDS}
    for line in lines.decode().split("\n")[:-1]:  # the last is empty, or was cut short
        bots, result, days = line.split()
        tallies[bots].wins[result] += 1
        tallies[bots].measure("days", int(days))
    return list(tallies.values())


def _summary(variant: AnyVariant, tallies: list[Tally]) -> Json:
    games = sum(tally.games for tally in tallies)
    if any(tally.games < _FEWEST_GAMES for tally in tallies):
        return {"games": games, "too_few": True, "seconds": _SECONDS}
    results = dict.fromkeys([*variant.results, *(each for t in tallies for each in t.wins)])
    shares = {
        result: [tally.share(result) for tally in tallies]
        for result in results
        if any(tally.wins[result] for tally in tallies)
    }
    lopsided = (
        result
        for result, by_bots in shares.items()
        if all(share >= _LOPSIDED and low > 0.6 for share, low, _ in by_bots)
    )
    widest = max(high - low for by_bots in shares.values() for _, low, high in by_bots)
    days = [tally.mean("days")[0] for tally in tallies]
    return {
        "games": games,
        "too_few": False,
        "shares": [
            [result, *sorted(round(100 * share) for share, _, _ in by_bots)]
            for result, by_bots in shares.items()
        ],
        "margin": round(100 * widest / 2),
        "days": sorted(round(mean) for mean in days),
        "favoured": next(lopsided, None) if variant.has_sides else None,
        "short": min(days) < 1.5,
    }
