"""What every channel gets from the one loop, shown with mail."""

import pytest
from django.core import mail
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.utils import timezone

from games.accounts.confirmations import queue_link
from games.jobs import channel, sweeps
from games.jobs.retries import lease
from games.models import Mail, User
from games.notices.jobs.mail import MailChannel

pytestmark = pytest.mark.usefixtures("clock")


def waiting_reset(name):
    user = User.objects.create(username=name, email=f"{name}@example.com")
    queue_link(user, Mail.RESET)


def test_a_dead_sender_is_replaced_when_its_lease_ends(clock):
    waiting_reset("ada")
    with lease(MailChannel.name, channel.LEASE_SECONDS):
        clock.move(seconds=channel.LEASE_SECONDS - 1)
        sweeps.sweep_mail()
        assert mail.outbox == []
        clock.move(seconds=1)
        sweeps.sweep_mail()
        assert len(mail.outbox) == 1


def test_a_crash_holds_up_no_other_row_and_its_tries_end(clock, monkeypatch):
    waiting_reset("ada")
    waiting_reset("bo")
    prepare = MailChannel.prepare

    def crash_for_ada(self, row):
        if row.user.username == "ada":
            raise KeyError
        return prepare(self, row)

    monkeypatch.setattr(MailChannel, "prepare", crash_for_ada)
    sweeps.sweep_mail()
    assert [sent.to for sent in mail.outbox] == [["bo@example.com"]]
    for minutes in (1, 2, 4, 8, 16, 32, 64):
        clock.move(minutes=minutes)
        assert Mail.objects.get().due_at == timezone.now()
        sweeps.sweep_mail()
    assert not Mail.objects.exists()


@pytest.mark.slow
def test_links_that_waited_in_tables_of_their_own_are_sent():
    executor = MigrationExecutor(connection)
    newest = executor.loader.graph.leaf_nodes()
    try:
        old = executor.migrate([("games", "0038_titles_to_keys")]).apps
        for table, unconfirmed in (("ResetMail", ""), ("ConfirmationMail", "a@example.com")):
            user = old.get_model("games", "User").objects.create(
                username=table, email="a@example.com", unconfirmed_email=unconfirmed
            )
            old.get_model("games", table).objects.create(
                user=user, address=user.email, due_at=timezone.now(), attempts=3
            )
    finally:
        MigrationExecutor(connection).migrate(newest)
    assert [each.failures for each in Mail.objects.all()] == [3, 3]
    sweeps.sweep_mail()
    reset, confirmation = mail.outbox
    assert "/reset/" in reset.body
    assert "/confirm-email/" in confirmation.body
