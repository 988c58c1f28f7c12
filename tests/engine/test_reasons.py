"""What the review and the card say of the doctor, the hunter and Cupid."""

from collections import Counter, defaultdict

from hypothesis import given, settings

from engine.contract import News, SeatView
from engine.odds import odds
from engine.records import play_through
from engine.superposition import news
from engine.superposition.card import card
from engine.superposition.reasons import caption, sentence
from engine.superposition.review import review, spreadsheet
from tests.engine.reference import Reference
from tests.engine.test_against_reference import games, reference_for, reference_steps
from tests.records import NO_LYNCH, lynch, night, record

NAMES = ["Ada", "Bo", "Cy", "Dee", "Eli"]


class Witness(Reference):
    """Also notes, world by world, whose choice killed or spared each player."""

    def __init__(self, *args):
        super().__init__(*args)
        self.escapes = defaultdict(list)
        self.causes = defaultdict(dict)

    def holder(self, roles, role):
        return next((name for name in self.names if roles[name] == role), None)

    def kill(self, kills, protections):
        dusk = {id(roles): dead for roles, dead in self.worlds}
        if super().kill(kills, protections):
            return True
        for roles, dead in self.worlds:
            mafia = (self.holder(roles, rank) for rank in self.ranks)
            killer = next(name for name in mafia if name not in self.out)
            victim = kills[killer]
            if victim in dusk[id(roles)]:
                continue
            if victim in dead:
                self.causes[id(roles)][victim] = (killer, None)
            elif killer in dead:
                self.escapes[id(roles)].append((self.steps, victim, killer, None))
            else:
                doctor = self.holder(roles, "doctor")
                self.escapes[id(roles)].append((self.steps, victim, doctor, "doctor"))
        return False

    def follow_lovers(self):
        self.blame("hunter")  # a shot is the only other death that may not have been noted
        super().follow_lovers()
        self.blame("cupid")

    def blame(self, role):
        for roles, dead in self.worlds:
            for victim in dead.difference(self.out):
                self.causes[id(roles)].setdefault(victim, (self.holder(roles, role), role))


def reviewed(played):
    return review(list(play_through(played)))


def with_roles(roles, *events, size=5):
    return record(*events, size=size, mafia=1, cops=0, format=2, roles=roles)


@settings(max_examples=120)
@given(games())
def test_each_reason_has_the_odds_that_listing_the_worlds_gives(game):
    played, _ = game
    names = played["players"]
    told = reviewed(played)
    witness = reference_for(played, Witness)
    for number, _ in enumerate(reference_steps(witness, played)):
        witness.steps = number + 1
    left = [id(roles) for roles, _ in witness.worlds]

    escapes = Counter(escape for world in left for escape in witness.escapes[world])
    assert {
        (each["step"], names[each["victim"]], names[each["chooser"]], each["role"]): each["odds"]
        for each in told["escapes"]
    } == {escape: odds(count, len(left)) for escape, count in escapes.items()}
    for death in told["deaths"]:
        if death["how"] == "killed":
            causes = Counter(witness.causes[world][names[death["seat"]]] for world in left)
            said = Counter()
            for killer in death["killers"]:
                said[names[killer["chooser"]], killer["role"]] += killer["odds"]["permille"]
            assert said.keys() == causes.keys()
            for cause, count in causes.items():
                # One chooser may be the cause on several nights, each rounded by itself.
                assert abs(said[cause] - 1000 * count / len(left)) <= len(death["killers"])


def test_a_save_is_told_only_of_the_worlds_that_remain():
    kills = {"Ada": "Eli", "Bo": "Eli", "Cy": "Bo", "Dee": "Eli", "Eli": "Dee"}
    opening = (night(), NO_LYNCH, night(kills=kills, protections={"Ada": "Bo"}))

    told = reviewed(with_roles(["doctor"], *opening, lynch("Cy", Cy="mafia-1")))
    (then,) = told["steps"][3]["escapes"]
    (save,) = told["escapes"]
    assert sentence(save, NAMES) == (
        "Bo would have died on Night 1, but was protected by Ada, the doctor."
    )
    assert (then["odds"]["text"], save["odds"]["text"]) == ("5%", "25%")

    assert reviewed(with_roles(["doctor"], *opening, lynch("Ada", Ada="townie")))["escapes"] == []


def test_a_shot_names_the_hunter():
    played = with_roles(["hunter"], night(marks={"Ada": "Bo"}), lynch("Ada", Ada="hunter"))
    death = reviewed(played)["deaths"][1]
    (shot,) = death["killers"]
    assert sentence(shot, NAMES) == "Ada, the hunter, shot Bo on Day 1."
    assert death["doomed_by"].items() >= {"what": "flip", "seat": 0, "role": "hunter"}.items()


def test_lovers_and_a_dead_killer():
    kills = {"Ada": "Eli", "Cy": "Dee", "Dee": "Eli", "Eli": "Dee"}
    played = with_roles(
        ["cupid"],
        night(lovers={"Ada": ["Bo", "Cy"]}),
        lynch("Bo", Bo="townie"),
        night(kills=kills),
        lynch("Ada", Ada="cupid", Cy="mafia-1"),
    )
    told = reviewed(played)
    (cupid,) = told["deaths"][2]["killers"]
    assert sentence(cupid, NAMES) == (
        "Ada, as Cupid, had made Bo and Cy lovers, and Bo died on Day 1."
    )
    assert caption(cupid, NAMES) == "died of love on Day 1, paired by Ada on Night 0"
    assert [sentence(escape, NAMES) for escape in told["escapes"]] == [
        "The kill of Night 1 was meant for Dee, but the killer, Cy, was already dead."
    ]


def test_the_spreadsheet_adds_a_column_for_each_further_role():
    head, first, *_ = spreadsheet(reviewed(with_roles(["doctor", "cupid"])))
    assert head[6:] == ["Cop", "Dead", "Role", "Doctor", "Cupid"]
    assert first[6:] == ["0%", "0%", "", "20%", "20%"]


def test_an_unsettled_role_lists_what_it_may_be():
    played = with_roles(["doctor", "cupid"], night(), lynch("Ada", Ada="mafia-1"))
    *_, (state, _) = play_through(played)
    rows = news.summary(news.ending(state).facts)["rows"]
    assert rows[1]["role"] == "doctor, Cupid or townie"


def picks_on_the_card(*nights, flipped=()):
    ((state, _),) = play_through(with_roles(["doctor", "hunter", "cupid"]))
    morning = news.welcome(state)[1]
    heard = [morning]
    for choices in nights:
        made = [{"key": key, "target": target} for key, target in choices.items()]
        heard += [News(audience=0, kind="choices", data={"made": made}), morning]
    view = SeatView(0, range(5), heard, flipped=dict(flipped))
    return {pick["role"]: pick["targets"] for pick in card(view)["picks"]}


def test_the_card_keeps_the_picks_that_are_in_force():
    first = {"mark": 1, "lover-1": 0, "lover-2": 2}
    second = {"mark": None, "protect": 3}
    assert picks_on_the_card(first, second) == {"doctor": [3], "hunter": [1], "cupid": [0, 2]}
    assert picks_on_the_card(first, second, {"mark": 4}) == {"hunter": [4], "cupid": [0, 2]}
    assert picks_on_the_card(first, flipped={1: "cupid"}) == {}
    assert picks_on_the_card({"lover-1": 1, "lover-2": None}) == {}
