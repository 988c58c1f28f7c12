"""The mod's controls. Each is a form on the dashboard and a route of the API, by the same name."""

from games.actions.door import AnyAction
from games.actions.mod import clock, override, players, team, thread
from games.desk.actions import seat_links

CONTROLS: dict[str, tuple[AnyAction, str]] = {
    "override": (override.override_vote, "Set, move or clear a player's vote"),
    "open-seat": (players.open_seat, "Open a seat for a replacement"),
    "keep-player": (players.keep_player, "Close an open seat, and keep its player"),
    "invite": (players.invite_to_seat, "Make a link to an open seat"),
    "replace": (players.fill_seat, "Fill an open seat"),
    "replace-name": (players.replace_name, "Replace a player in a game that you run"),
    "rename": (players.rename, "Correct a player's name in a game that you run"),
    "links-on": (seat_links.turn_links_on, "Give each seat a private link"),
    "links-off": (seat_links.turn_links_off, "End every seat link"),
    "replace-link": (seat_links.replace_link, "Replace one seat's link"),
    "modkill": (players.order_modkill, "Modkill a player"),
    "prod": (players.prod, "Prod a player"),
    "warn": (players.warn, "Warn a player. A second warning costs them their seat."),
    "pause": (clock.pause_game, "Pause the game"),
    "resume": (clock.resume_game, "Resume the game"),
    "deadline": (clock.move_deadline, "Move the deadline"),
    "death-scene": (clock.post_death_scene, "Write the death scene, which ends twilight"),
    "abandon": (clock.abandon, "End the game with no winner"),
    "post": (thread.post_in_blue, "Write in blue"),
    "pin": (thread.pin, "Pin a post, or with none, unpin"),
    "hide": (thread.hide, "Hide a post"),
    "unhide": (thread.unhide, "Show a hidden post again"),
    "message": (thread.write_to_seat, "Write privately to a seat"),
    "answer": (thread.answer, "Answer or close a question in the inbox"),
    "invite-mod": (team.invite_mod, "Make a link for a co-mod or a backup mod"),
    "revoke-links": (team.revoke_links, "End every invitation and seat link"),
    "hand-over": (team.hand_game_over, "Make another mod the lead"),
    "take-over": (team.take_over, "As the backup, take over from a quiet lead"),
    "dismiss": (team.dismiss, "Dismiss a mod"),
    "step-down": (team.step_down, "Stop being a mod of this game"),
}
