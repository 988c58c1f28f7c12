"""Each chain of rematches becomes a group, as if its last finished table had just played again."""

from django.db import migrations, models

from games.names import MAX_LENGTH, look_alike

OPEN = ("lobby", "playing")


def chains_of(Game):
    following = dict(Game.objects.exclude(rematch=None).values_list("pk", "rematch"))
    for first in sorted(following.keys() - set(following.values())):
        chain = [first]
        while chain[-1] in following:
            chain.append(following.pop(chain[-1]))
        yield list(Game.objects.filter(pk__in=chain).order_by("pk"))


def last_tables(chain):
    """Never a game in play, whose players may be a secret."""
    for game in reversed(chain):
        if game.status not in OPEN:
            yield game
            if game.status != "cancelled":
                return


def people_of(chain):
    """Their names by user, with the last host first."""
    tables = list(last_tables(chain))
    people = {}
    for game in tables:
        for seat in game.seats.filter(user__is_active=True).order_by("number"):
            people.setdefault(seat.user_id, seat.real_name or seat.name)
        for mod in game.moderators.filter(user__is_active=True).exclude(role="former"):
            people.setdefault(mod.user_id, mod.user.name)
        if game.mode == "one_device" and game.host and game.host.is_active:
            people.setdefault(game.host_id, game.host.name)
    host = next((game.host_id for game in tables if game.host_id in people), None)
    return dict(sorted(people.items(), key=lambda person: person[0] != host))


def unlike(name, taken):
    numbered = (f"{name[: MAX_LENGTH - 4].rstrip()} {number}" for number in range(2, 1000))
    if not look_alike(name, taken):
        return name
    return next(other for other in numbered if not look_alike(other, taken))


def make_groups(apps, schema_editor):
    Game, Group = (apps.get_model("games", name) for name in ("Game", "Group"))
    for chain in chains_of(Game):
        people = people_of(chain)
        if not people or any(game.group_id for game in chain):
            continue
        organiser = next(iter(people))
        group = Group.objects.create(name=f"{people[organiser]}'s group", named_after_id=organiser)
        names = []
        for user, name in people.items():
            names.append(unlike(name, names))
            group.members.create(user_id=user, name=names[-1], is_organiser=user == organiser)

        Game.objects.filter(pk__in=[game.pk for game in chain]).update(
            group=group, predates_group=True
        )
        *_, before, last = chain
        if before.rematch_key != last.invite_key:
            Game.objects.filter(pk=before.pk).update(leads_to_next=False)
        elif last.status == "lobby":
            Game.objects.filter(pk=last.pk).update(predates_group=False)


class Migration(migrations.Migration):
    dependencies = [("games", "0051_bridges")]

    operations = [
        migrations.AddField(
            model_name="game",
            name="leads_to_next",
            field=models.BooleanField(db_default=True, default=True),
        ),
        migrations.RunPython(make_groups, migrations.RunPython.noop),
    ]
