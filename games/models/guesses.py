"""Whom those who are out take for mafia."""

from django.db import models


class Guess(models.Model):
    """It has no event and no post, so nothing that anyone is sent can give it away."""

    phase = models.ForeignKey("Phase", models.CASCADE, related_name="guesses")
    seat = models.ForeignKey("Seat", models.CASCADE, related_name="guesses")
    tenure = models.PositiveSmallIntegerField()
    target = models.PositiveSmallIntegerField()  # a seat's number

    class Meta:
        constraints = [models.UniqueConstraint(fields=["seat", "phase"], name="one_guess_a_day")]
