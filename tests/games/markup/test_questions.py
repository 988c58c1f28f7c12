import pytest

from games.markup.questions import address

NAMES = ["Ada", "Bo", "Cy", "Graviton", "Mark", "Rho", "Rho 2"]


def asked(text):
    """Each question as: to whom, about what, which nights, and which target."""
    return [
        (" ".join(sorted(it.to)), " ".join(it.topics), it.nights, it.target)
        for it in address(text, NAMES, "Ada").questions
    ]


@pytest.mark.parametrize(
    ("text", "to", "topics", "nights", "target"),
    [
        ("who did you check?", "", "cop", (), None),
        ("@Bo who'd you kill n1", "Bo", "kill", (1,), None),
        ("Bo who’d u shoot night two", "Bo", "kill", (2,), None),
        ("Bo, whats ur result", "Bo", "cop", (), None),
        ("WHO DID YOU INVESTIGATE BO", "Bo", "cop", (), None),
        ("who did you check Bo?", "Bo", "cop", (), None),
        ("Bo! Who did you check?", "Bo", "cop", (), None),
        ("Bo I don't buy it. Your result?", "Bo", "cop", (), None),
        ("@grav results pls", "Graviton", "cop", (), None),
        ("**Rho 2**, who did you check and who did you kill?", "Rho 2", "cop kill", (), None),
        ("Bo and Cy, what did you do on Night 0?", "Bo Cy", "cop kill", (0,), None),
        ("Mark, who did you kill?", "Mark", "kill", (), None),
        ("Bo, I want to know who you checked", "Bo", "cop", (), None),
        ("I checked Bo: mafia. Who did you all check?", "", "cop", (), None),
        ("Bo is lying. Who did you check?", "", "cop", (), None),
        ("everyone post your checks", "", "cop", (), None),
        ("results?", "", "cop", (), None),
        ("who checked Bo?", "", "cop", (), "Bo"),
        ("did anyone kill me last night", "", "kill", (), "Ada"),
        ("Cy, did you check @Bo?", "Cy", "cop", (), "Bo"),
        ("Cy what are your odds", "Cy", "odds", (), None),
        ("Cy, claim", "Cy", "claim", (), None),
        ("[b]vote: Cy[/b] Bo, who did you protect?", "Bo", "doctor", (), None),
    ],
)
def test_a_question_as_people_type_it(text, to, topics, nights, target):
    assert asked(text) == [(to, topics, nights, target)]


@pytest.mark.parametrize(
    "text",
    [
        "I checked Bo and got mafia.",
        "I checked you, Bo",
        "Who should we kill today?",
        "Bo, who will you check tonight?",
        "Bo's result is fake",
        "Your claim makes no sense, Bo.",
        "Bo, what are you?",
        "[quote]Bo, who did you check?[/quote] Good question.",
    ],
)
def test_other_talk_is_no_question(text):
    assert asked(text) == []


def test_each_question_has_its_own_listener():
    both = asked("Bo, who did you check? Cy, who did you kill?")
    assert both == [("Bo", "cop", (), None), ("Cy", "kill", (), None)]


def test_names_count_with_an_at_or_without_but_not_in_a_quote():
    text = '[quote="Cy" post=7]Cy here[/quote] rho 2 and @grav are odd, says Ada'
    said = address(text, NAMES, "Ada")
    assert (said.named, said.quoted_post) == ({"Rho 2", "Graviton"}, 7)
