"""What a heading says about the names under it."""

import re
from enum import Enum, auto

from games.markup import typed
from games.markup.folding import fold, is_unspaced, narrowed
from games.markup.roster.formatting import BOX


class Section(Enum):
    OTHERS = auto()  # people who aren't playing
    DEAD = auto()
    PLAYERS = auto()
    ASIDE = auto()  # rules, links and the like
    UNKNOWN = auto()


# Of two that a heading has, the earlier decides: "Backup players".
_KEY_WORDS = {
    Section.OTHERS: (
        "mod mods moderator moderators moderated modded comod comods comoderator host hosts hosted"
        " cohost cohosts cohosted gm gms cogm narrator storyteller staff reviewer reviewers"
        " reviewed designer designed sub subs substitute substitutes substitutions replacement"
        " replacements replaced reserve reserves backup backups alternates standby spectator"
        " spectators spectating specs observers watching waitlist waitinglist queue maybe maybes"
        " dropped dropouts withdrawn declined banned notplaying"
    ),
    Section.DEAD: "dead deceased graveyard eliminated lynched killed modkilled endgamed fallen",
    Section.PLAYERS: (
        "player players playerlist playerslist name names username usernames nickname nicknames"
        " roster signup signups signedup participant participants attendees entrants alive living"
        " notdead survivors surviving playing confirmed unconfirmed preins newbies ses ics lineup"
    ),
    Section.ASIDE: (
        "rules ruleset setup roles role mechanics links events deadline deadlines votecount"
        " votecounts flavor flavour notes note key legend schedule timeline theme date prods"
        " total"
    ),
}
_SECTION_OF = {word: section for section, words in _KEY_WORDS.items() for word in words.split()}
_TYPED = {section: f"roster.{section.name.lower()}" for section in _KEY_WORDS}
_SECTION_OF |= {word: section for section, key in _TYPED.items() for word in typed.folded(key)}
_UNSPACED_WORD = re.compile(
    typed.any_of(
        word
        for key in (*_TYPED.values(), "roster.heading_filler")
        for word in typed.words(key)
        if is_unspaced(word)
    )
)
_PEOPLE = typed.pattern("roster.people", shape=r"\d+ ?{}")
_OTHER_WORDS = typed.folded("roster.heading_filler") | frozenset(
    "the our your of and by in is are who s list lists current currently still final full original"
    " starting active remaining game so far discord forum possible potential important general"
    " sample start out yet pm pms".split()
)
# With no colon after them, these are as likely somebody's name.
_ALSO_NAMES = typed.folded("roster.aside") | frozenset(
    "fallen key legend note theme date role flavor flavour queue staff narrator storyteller"
    " designer sub maybe total watching banned surviving".split()
)
_ONE_WORD = re.compile(
    r"\b(co|back|sign|signed|wait|waiting|set|vote|pre|line|user|not|stand)[-\s]"
    r"(?=mod|host|gm|ups?\b|list|count|ins\b|name|dead|playing|by\b)"
)
_COUNT = re.compile(r"[(\[][^()\[\]]*[)\]]$|\d+\s?(?:/|of)\s?\d+|^\d+\s|(?<=[se])\W+\d+$")
_CHAT_HEADER = re.compile(r"(.{1,60}?)\s[—–-]\s(?:\w+ at |[\d/.-]+,? )?\d\d?:\d\d(?:\s?[AP]M)?")
_LONGEST = 120
_LONGEST_PHRASE = 4


def chat_author(text: str) -> str | None:
    header = _CHAT_HEADER.fullmatch(text)
    return header[1] if header else None


def section_of(text: str) -> Section | None:
    """None if the line is no heading."""
    if len(text) > _LONGEST:
        return None
    text = narrowed(text)
    ends_in_a_colon = text.endswith(":") and not re.search(r":[a-z_]+:$", text)  # an emoji
    is_set_apart = ends_in_a_colon or re.match(rf"#{{1,6}}\s|{BOX}|Spoiler:", text)
    if not is_set_apart:
        return Section.UNKNOWN if chat_author(text) else labelled(text)
    found = [_SECTION_OF[word] for word in _words(text) if word in _SECTION_OF]
    if len(_words(text)) > _LONGEST_PHRASE:
        found = found[:1]
    return _decider(found) or Section.UNKNOWN


def labelled(text: str) -> Section | None:
    """For words that could as well be a name, so all must be a heading's."""
    words = [word for word in _words(narrowed(text[:_LONGEST])) if word not in _OTHER_WORDS]
    if len(words) == 1 and words[0] in _ALSO_NAMES and not text.endswith((":", "：")):
        return None
    if all(word in _SECTION_OF for word in words):
        return _decider([_SECTION_OF[word] for word in words])
    return None


def _decider(found: list[Section]) -> Section | None:
    return next((section for section in _KEY_WORDS if section in found), None)


def _words(text: str) -> list[str]:
    bare = text.lower().strip(f"{BOX} #:=~*-–—")
    uncounted = _COUNT.sub(" ", bare)
    words = _ONE_WORD.sub(r"\1", uncounted if uncounted.strip() else bare)
    if words.isascii():
        return re.findall(r"\w+", words)
    spaced = _UNSPACED_WORD.sub(r" \g<0> ", _PEOPLE.sub(" ", words))
    return [fold(word) for word in re.findall(r"\w+", spaced)]
