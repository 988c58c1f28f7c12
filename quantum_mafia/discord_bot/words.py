"""All that the bot says in its own words. The site words the game itself."""

from quantum_mafia.discord_bot.wording import gettext_noop

# To whoever runs it, in English.
NO_LIBRARY = "the bot needs discord.py. In the project's folder, run: pip install '.[discord]'"
NO_DISCORD_TOKEN = "set DISCORD_TOKEN to the bot's token, from Discord's developer portal"
NO_SITE_TOKEN = "set QUANTUM_MAFIA_TOKEN to a token for a bridge, from your account page"
BAD_ADDRESS = "give --site an address such as https://mafia.example"
NO_SITE = "no Quantum Mafia site answers at {site}. Start it, or give its address with --site"
BAD_SITE_TOKEN = "the site doesn't take QUANTUM_MAFIA_TOKEN. Make a token for a bridge there"
BAD_DISCORD_TOKEN = "Discord doesn't take DISCORD_TOKEN. Reset it on the application's Bot page"
NO_DISCORD = "Discord isn't answering. Check this machine's connection, and start the bot again"
RUNNING = "Running as {name}. To add the bot to a server, open {url}"

# The commands, and their options.
# Translators: Discord cuts a command's description at 100 characters.
ABOUT = gettext_noop("Play Quantum Mafia in this channel")
ABOUT_NEW = gettext_noop("Open a lobby in this channel")
ABOUT_GAME = gettext_noop("Which of the two games")
ABOUT_PLAYERS = gettext_noop("How many seats. You can start with fewer.")
ABOUT_PACE = gettext_noop("How long days and nights last")
ABOUT_LANGUAGE = gettext_noop("The language of the game, for the whole channel")
ABOUT_THEME = gettext_noop("Which words the game is told in. The rules are the same.")
ABOUT_JOIN = gettext_noop("Take a seat, or wait for one in a game that has started")
ABOUT_NAME = gettext_noop("Your name at the table, if not your name here")
ABOUT_VOTE = gettext_noop("Vote in public")
ABOUT_PLAYER = gettext_noop("Whom to vote out. Leave it empty for a menu.")
ABOUT_UNVOTE = gettext_noop("Take back your vote")
ABOUT_COMMANDS = {
    "count": gettext_noop("See the count and its buttons"),
    "seat": gettext_noop("See your odds or your realm, and your news"),
    "night": gettext_noop("Make your choices for the night"),
    "claim": gettext_noop("Say what you did at night, true or not"),
    "guess": gettext_noop("Once you are out, guess who is mafia"),
    "link": gettext_noop("Get a private link to your seat on the site"),
    "pause": gettext_noop("Pause the game, as its host"),
    "resume": gettext_noop("Resume a paused game, or ask for that"),
}
ABOUT_MY_DATA = gettext_noop("Get a file of all that the site keeps about you from this channel")
ABOUT_FORGET_ME = gettext_noop("Delete all that the site keeps about you from this channel")
GAMES = {"superposition": gettext_noop("Superposition"), "gods": gettext_noop("Gods")}
PACES = {
    "live": gettext_noop("Live: minutes for each day"),
    "daily": gettext_noop("Daily: two days for each day"),
    "classic": gettext_noop("Classic: weeks for each day"),
}

# Buttons and menus.
JOIN = gettext_noop("Join")
LEAVE = gettext_noop("Leave")
ADD_A_BOT = gettext_noop("Add a bot")
# Translators: a button that starts the game.
START = gettext_noop("Start")
CANCEL = gettext_noop("Cancel the game")
PLAY_AGAIN = gettext_noop("Play again")
READ_WELCOME = gettext_noop("Read my welcome")
CONFIRM = gettext_noop("I'm ready")
VOTE = gettext_noop("Vote")
UNVOTE = gettext_noop("Unvote")
NOBODY_OUT = gettext_noop("Nobody out")
# Translators: a button. A god gives each player a job.
APPOINT = gettext_noop("Appoint my realm")
MY_NIGHT = gettext_noop("My night")
MY_SEAT = gettext_noop("My seat")
GUESS = gettext_noop("Guess")
SEE_ALL = gettext_noop("See all of it")
MY_LINK = gettext_noop("Link to my seat")
NEW_LINK = gettext_noop("Replace the link")
LOCK_IN = gettext_noop("Lock in")
# Translators: a button that fills the open choices at random.
DRAW_THE_REST = gettext_noop("Draw the rest")
MORE_QUESTIONS = gettext_noop("More questions")
MORE_OPTIONS = gettext_noop("More… (this is page {page} of {pages})")
CHOOSE_A_PLAYER = gettext_noop("Choose a player")
POST_CLAIM = gettext_noop("Post this claim")
BACK_TO_TRUTH = gettext_noop("Start from the truth")
FORGET_ME = gettext_noop("Delete my data")

# In the channel.
# Translators: {when} is such as "in 5 minutes" or "in 2 days".
DEADLINE = gettext_noop("The deadline is {when}.")
ENDINGS = {
    "ended": gettext_noop("**{title}** is over."),
    "abandoned": gettext_noop("**{title}** was abandoned."),
    "cancelled": gettext_noop("**{title}** was cancelled."),
}
PRODDED = gettext_noop(
    "{people}: the game is waiting for you. Vote or lock in soon, to keep your seat."
)
# Translators: here and below, a command such as `/mafia link` stays as it is, in any theme.
NOT_POSTED = gettext_noop(
    "Discord refused an announcement here. `/mafia link` opens the game on the site."
)

# To one player.
NO_GAME = gettext_noop("This channel has no game yet. Open one with `/mafia new`.")
GAME_IS_OVER = gettext_noop("That game is over. `/mafia count` shows this channel's latest.")
GAME_IS_GONE = gettext_noop("The site no longer has that game. Open another with `/mafia new`.")
LAST_GAME_IS_OVER = gettext_noop("This channel's game is over. Open another with `/mafia new`.")
HAS_STARTED = gettext_noop(
    "That game has started. `/mafia join` puts you in line for a seat that opens."
)
NOT_STARTED = gettext_noop("The game hasn't started yet.")
PHASE_IS_OVER = gettext_noop(
    "That was for an earlier part of the game, so nothing changed. It is now {phase}."
)
UNKNOWN_BUTTON = gettext_noop("That button no longer works. `/mafia count` has the present ones.")
NOT_SEATED = gettext_noop("You have no seat in this game. `/mafia join` asks for one.")
SITE_IS_DOWN = gettext_noop(
    "The site isn't answering, so that may not have counted. Check again in a while."
)
FAULT = gettext_noop(
    "Something went wrong in the bot, so that may not have counted. Its log has the cause."
)
# Translators: use Discord's own names for these permissions.
NO_PERMISSION = gettext_noop(
    "I can't post the game in this channel. Ask an admin to give me View Channel,"
    " Send Messages and Read Message History here."
)
NO_PERMISSION_IN_THREAD = gettext_noop(
    "I can't post the game in this thread. Ask an admin to give me View Channel,"
    " Send Messages in Threads and Read Message History here."
)
SEATED = gettext_noop("You have a seat, as {name}.")
SEATED_AS_HOST = gettext_noop(
    "You have a seat, as {name}. You are the host, so press Start when all are here."
)
LOBBY_WAS_OPEN = gettext_noop("A lobby was already open here, and it keeps its settings.")
STILL_IN_PLAY = gettext_noop(
    "A game is in play here. `/mafia count` shows it, and `/mafia join` waits for a seat."
)
WAITING = gettext_noop("You are in line for a seat.")
LEFT = gettext_noop("You have left the game.")
BOT_ADDED = gettext_noop("A bot has taken a seat.")
STARTED = gettext_noop("The game has started.")
SURE_TO_CANCEL = gettext_noop("Cancel the game for everyone?")
CANCELLED = gettext_noop("The game is cancelled.")
CONFIRMED = gettext_noop("You are ready. Play begins when everyone is.")
PAUSED = gettext_noop("The game is paused.")
RESUMED = gettext_noop("The game goes on.")
ASKED_TO_RESUME = gettext_noop("You have asked for the game to go on.")
LINK = gettext_noop("This link opens your seat and its secrets, so keep it to yourself: <{url}>")
YOUR_DATA = gettext_noop("This is all that the site keeps about you from this channel.")
SURE_TO_FORGET = gettext_noop(
    "This gives up any seat that you hold, and takes your name out of this channel's games on the"
    " site. It can't be undone. What was posted in Discord stays there."
)
FORGOTTEN = gettext_noop(
    "The site is deleting your data from this channel. If you join again, you start afresh."
)

NO_VOTE_NOW = gettext_noop("There is no vote just now.")
YOU_ARE_OUT = gettext_noop("You are out, so you can only watch and guess.")
WHOM_TO_VOTE = gettext_noop("Whom do you vote out? Everyone sees your vote.")
NO_SUCH_PLAYER = gettext_noop("Nobody in the game is called {name}. Choose from the menu.")
VOTED = gettext_noop("You voted for {name}.")
VOTED_FOR_NOBODY = gettext_noop("You voted for nobody to go out.")
UNVOTED = gettext_noop("You have no vote now.")
WHOM_TO_GUESS = gettext_noop("Who do you think is mafia? Your guess is secret until the end.")
GUESS_WHEN_OUT = gettext_noop("Only those who are out can guess.")
GUESSED = gettext_noop("You guessed {name}.")

NO_FORM = gettext_noop("You have nothing to choose just now.")
FORM_OPEN = gettext_noop(
    "**{phase}.** Each choice is saved as you make it. Lock in when you are done."
)
FORM_IS_PUBLIC = gettext_noop("**{phase}.** Your choice counts as soon as you make it.")
FORM_EMPTY = gettext_noop(
    "**{phase}.** You have nothing to choose. Lock in, so that nobody waits for you."
)
FORM_LOCKED = gettext_noop("**{phase}.** You have locked in.")
FORM_PAGE = gettext_noop("This is page {page} of {pages}.")
ANSWER = gettext_noop("{question}: {answer}")
ANSWER_LINE = gettext_noop("**{question}:** {answer}")
# Translators: a choice that is left as it was on an earlier night.
STILL = gettext_noop("Still {name}")

CLAIM_FROM_TRUTH = gettext_noop(
    "**Your claim** starts as the truth. Change what you like, and then post it."
)
CLAIM_FROM_LAST = gettext_noop(
    "**Your claim** starts as your last one, with the truth for any night since."
    " Change what you like, and then post it."
)
# Translators: {question} is the label of a night's choice.
CLAIM_QUESTION = gettext_noop("Night {night}, {question}")
CLAIM_IS_LONG = gettext_noop("The earlier nights are in the first menu.")
CLAIM_IS_FULL = gettext_noop(
    "No more changes fit here. `/mafia link` opens a form on the site with no limit."
)
CLAIM_POSTED = gettext_noop("Your claim is posted.")
NOTHING_TO_CLAIM = gettext_noop(
    "No night has asked you anything yet, so there is nothing to claim."
)
NOBODY = gettext_noop("Nobody")
PAIR = gettext_noop("{first} and {second}")
FOUND = {"town": gettext_noop("{name} is town"), "mafia": gettext_noop("{name} is mafia")}
RESULTS = {"town": gettext_noop("The result: town"), "mafia": gettext_noop("The result: mafia")}
# Translators: both places are percentages.
ODDS = gettext_noop("My odds: {mafia} mafia, {dead} dead")
NO_ODDS = gettext_noop("I don't say my odds")
