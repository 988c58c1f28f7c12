"""Whom the words beside a vote's verb name, and whether that is sure enough to count."""

import re
from collections.abc import Sequence
from dataclasses import replace

from engine.words import gettext, gettext_noop
from games.markup import typed
from games.markup.commands import Command, clause_starts
from games.markup.folding import fold, is_unspaced, narrowed
from games.markup.targets import NO_LYNCH, Candidates, Match, either_of, ends_clearly
from games.markup.vocabulary import NOBODY_WORDS

AND = typed.pattern("names.and", shape=r"\b(?:and|then)\b|{}")
IN_A_SENTENCE = gettext_noop("It is part of a sentence, so it may not be meant as one.")
_MOST_CLAUSES = 4  # in a name that stands before its verb
_LIKE_A_NAME = re.compile(r"(?:\d\w*|\w{2,4})\W*")


def could_mean(names: Sequence[str]) -> str:
    return gettext("It could mean {names}.").format(names=either_of(names[:4]))


def nobody_is_called(words: str) -> str:
    return gettext("Nobody here is called “{words}”.").format(words=words)


class Naming:
    def __init__(self, candidates: Candidates) -> None:
        self.candidates = candidates

    def match(self, command: Command, rest: str) -> Match:
        found = self.match_past_the_link(command, rest)
        is_nobody = fold(rest[: found.length]) in NOBODY_WORDS
        # The vote button writes "vote: Nadie" for the player, so just that is never in doubt.
        is_by_button = command.is_english and rest.strip() in found.names
        if is_nobody and found.names and not is_by_button:
            # After an English verb, "Nadie" may as well be a slip for Nadia.
            near = self.candidates.nearest(rest) if command.is_english else ()
            return replace(found, names=tuple(dict.fromkeys([*found.names, *near, NO_LYNCH])))
        return found

    def match_past_the_link(self, command: Command, rest: str) -> Match:
        found = self.candidates.match(rest)
        if not command.link:
            return found
        # The name itself may start with "For", but "for Eve" isn't short for Forever.
        joined = self.candidates.match(command.link + rest)
        length = joined.length - len(command.link)
        if length <= 0 or not joined.names:
            joined = self.candidates.match(command.link)
            length = 0
            if not (joined.is_whole and (command.has_colon or not command.is_english)):
                return found
        if not (joined.is_whole or command.is_english or is_unspaced(command.link)):
            return found
        if not found.names or (command.link + rest).strip() in joined.names:
            return replace(joined, length=length)
        if joined.is_whole or is_unspaced(command.link):
            names = tuple(dict.fromkeys([*joined.names, *found.names]))
            return Match(names, max(length, found.length))
        return found

    def name_ending(self, command: Command, said: str) -> tuple[int, Match]:
        """The name that these words end with, if it opens a clause, and where it starts."""
        plain = narrowed(said)
        start = 0
        for clause in clause_starts(plain)[-_MOST_CLAUSES:]:
            for opened in command.after_openers(plain[clause:]):
                start = clause + opened
                found = self.candidates.match(said[start:])
                is_all = not fold(said[start + found.length :])
                if len(found.names) > 1 or (found.names and is_all):
                    return start + len(said[start:]) - len(said[start:].lstrip()), found
        return start, Match((), 0)

    def only_a_name(self, text: str) -> Match | None:
        found = self.candidates.match(text)
        return found if found.names and not fold(text[found.length :]) else None

    def nearest(self, rest: str) -> tuple[str, ...]:
        return self.candidates.nearest(rest) or tuple(
            self.candidates.whole_names_in(rest)[:2] if is_unspaced(rest) else ()
        )

    def is_talk(self, command: Command, rest: str) -> bool:
        """Whether these words, which name nobody, only have the word in them: "投票は大事"."""
        if command.is_english:
            return False
        is_pointed = command.link not in ("", *typed.words("choices.subject"))
        if is_unspaced(command.word) and not command.link:
            is_a_doubt = typed.pattern("votes.doubts_after").match(rest)
            is_like_a_name = bool(_LIKE_A_NAME.fullmatch(rest)) and not is_a_doubt
            is_pointed = command.is_set_apart or is_like_a_name
        return not (is_pointed or self.nearest(rest))

    def looseness(self, command: Command, rest: str, found: Match) -> str:
        """In other languages, the word for "vote" starts many a sentence that is no vote."""
        if command.is_english:
            return ""
        is_formal = command.has_colon or (command.link and not is_unspaced(command.word))
        is_everyday = fold(rest[: found.length]) in typed.folded("names.everyday")
        if not found.is_whole and (is_everyday or not is_formal):
            return could_mean(found.names)
        after = rest[found.length :]
        may_be_a_player = not command.link and self.candidates.match(command.word).is_whole
        if may_be_a_player and (fold(after) or not command.has_colon):
            return gettext(IN_A_SENTENCE)  # "Voto, Ana and Bo are town"
        may_run_on = command.has_colon and found.names != (NO_LYNCH,)
        goes_on = AND.match(after.lstrip()) or (found.is_whole and after.startswith(". "))
        if may_run_on or goes_on or ends_clearly(rest, found.length):
            return ""
        return gettext(IN_A_SENTENCE)
