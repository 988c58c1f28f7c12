"""The things that mods write beside a name."""

import re

from games.markup import typed

_PHASE = r"(?:day|night|[dn])\s?\d{1,2}\b"
_FATES = r"lynched|(?:mod|night|day|vig)?-?killed|eliminated|executed|died|shot|voted\sout"
_ROLES = (
    r"goon|cop|doctor|roleblocker|rolecop|godfather|jailkeeper|tracker|watcher|vigilante|mason"
    r"|vanilla|townie|villager|neighbou?r|bodyguard|seer|\w+-shot"
)
_PRONOUNS = r"(?:he|she|they|it|any|xe)\s?/\s?(?:he|him|his|she|her|they|them|its?|all|any|xem)\b"

# Nobody is called these, so they end a name even with no punctuation before them.
SURE = re.compile(
    r"(?<!\w)"
    r"(?:replac(?:ing|es|ed)|repl?\.|repl\b|(?-i:rep\b|r\.|r/)|subb(?:ed|ing)|(?:sub|in)\sfor\b"
    r"|formerly|previously|(?-i:a\.?k\.?a|AKA)\b|/(?:pre-?)?in\b|/out\b|pre-in|(?:un|not\s)?confirmed"
    r"|prodded|\d\sprods?\b|prods?:?\sx?\d|(?:on\s)?v/la\b|(?-i:VLA\b|(?:SE|IC|ISO|VT)$)|hydra\sof"
    rf"|(?:was\s)?(?:{_FATES})\W{{1,2}}(?:(?:on|in)\s)?{_PHASE}|lynched|modkilled|endgamed"
    rf"|survive[sd]\b|dropped\sout|{_PRONOUNS}|x\d$|\+$"
    rf"|(?:(?:was\s)?(?:an?|the)\s)?(?:vanilla\stown|(?:town|mafia)\s(?:{_ROLES})\b)"
    r"|any\spronouns|https?://|(?-i:(?:UTC|GMT)\s?[+−-]\d))",
    re.IGNORECASE,
)
# These may be part of a name, and are notes only where they are set apart from it.
LIKELY = re.compile(
    rf"(?:an?\s|the\s)?(?:{SURE.pattern}|{_PHASE}|(?:{_FATES}|{_ROLES}|town|mafia|scum|wolf"
    r"|werewolf|serial\skiller|vt|sk|se|ic|iso|hydra|newbie|new|alive|dead|won|wins|winner|lost"
    r"|paid|yes|in|i['’]?m\sin|out|left|dropped|withdrew|prods?|away|pending|utc|gmt|[ecmp][sd]t"
    r"|ces?t|bst|aest|\d+$)\b)",
    re.IGNORECASE,
)
NOT_PLAYING = re.compile(
    r"\W*(?:(?:/in\s)?(?:as\s|to\s)?(?:an?\s|the\s)?(?:(?:co-?\s?|backup\s)?mod(?:erator)?|gm"
    r"|narrator|back-?\s?up|reserve|sub(?:stitute)?|spec(?:tat(?:or|ing|e))?|wait\s?list(?:ed)?"
    r"|(?:just\s)?watching)(?:\sonly)?|not\s(?:playing|coming)|can['’]?t\s(?:play|come|make\sit)"
    r"|/out|dropped(?:\sout)?|withdr[ae]wn?|declined|cancell?ed|(?:/in\s)?to\sreplace"
    rf"|{typed.source('roster.not_playing')})\W*",
    re.IGNORECASE,
)
MAY_NOT_PLAY = re.compile(
    r"\W*(?:(?:co-?)?host(?:ing)?|maybe|tentative|out|left|no|replacement|(?:replaced|subbed)"
    r"(?:\sout)?|[❌✗✘❓].?)\W*",
    re.IGNORECASE,
)
EMPTY_SEAT = re.compile(
    r"\W*(?:(?:open|empty|vacant|available|unfilled|reserved)(?:\s(?:slot|spot|seat|place|space))?"
    r"|(?:free|your)\s(?:slot|spot|seat|place|name\shere)|tb[adc]|n/a|none(?:\s(?:yet|so\sfar))?"
    r"|(?:no\s?one|nobody)\W+yet)\W*|[(\[<]free[)\]>]|[?_.…\s–—-]+"
    rf"|\W*{typed.source('roster.empty_seat')}\W*",
    re.IGNORECASE,
)
# Prod stars, ticks and their kin, at either end of a name.
MARKS = "*†‡✓✔✅☑🗸√❌✗✘❓☠💀⚰🪦⭐★👍🟢🟡🔴⏳💤\ufe0f"
REMARK = re.compile(
    r"\b(?:denotes?|indicates?|means\s|good\sluck|have\sfun|welcome\b\W+\w|thanks?\s\w|please\s\w"
    r"|let\sme\sknow|(?:hi|hey|hello)\s(?:all|every|folks|guys)|sign-?\s?ups?\s(?:are|close|open)"
    r"|(?:spots?|slots?|seats?)\s(?:left|remaining)|to\s(?:lynch|eliminate)|last\sedited)"
    r"|^\W*=\s|^\(edited\)$|^https?://",
    re.IGNORECASE,
)
