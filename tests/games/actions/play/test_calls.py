import pytest

from tests.playing import Party

pytestmark = pytest.mark.django_db(transaction=True)


def test_nobody_can_call_a_mod_who_is_not_there():
    ada = Party().to_day()["Ada"]
    assert "has no mod" in ada.refused.do("preview", text="**@Mod** a count, please")
    assert "has no mod" in ada.refused.post("**@Mod** a count, please")
    ada.post("**Mod** a count, please")
