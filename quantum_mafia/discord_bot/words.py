"""All that the bot says in its own words. The site words the game itself."""

# To whoever runs it.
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
ABOUT = "Play Quantum Mafia in this channel"
ABOUT_NEW = "Open a lobby in this channel"
ABOUT_GAME = "Which of the two games"
ABOUT_PLAYERS = "How many seats. You can start with fewer."
ABOUT_PACE = "How long days and nights last"
ABOUT_JOIN = "Take a seat, or wait for one in a game that has started"
ABOUT_NAME = "Your name at the table, if not your name here"
ABOUT_VOTE = "Vote in public"
ABOUT_PLAYER = "Whom to vote out. Leave it empty for a menu."
ABOUT_UNVOTE = "Take back your vote"
ABOUT_COMMANDS = {
    "count": "See the count and its buttons",
    "seat": "See your odds or your realm, and your news",
    "night": "Make your choices for the night",
    "claim": "Say what you did at night, true or not",
    "guess": "Once you are out, guess who is mafia",
    "link": "Get a private link to your seat on the site",
    "pause": "Pause the game, as its host",
    "resume": "Resume a paused game, or ask for that",
}
ABOUT_MY_DATA = "Get a file of all that the site keeps about you from this channel"
ABOUT_FORGET_ME = "Delete all that the site keeps about you from this channel"
GAMES = {"superposition": "Superposition", "gods": "Gods"}
PACES = {
    "live": "Live: minutes for each day",
    "daily": "Daily: two days for each day",
    "classic": "Classic: weeks for each day",
}

# Buttons and menus.
JOIN = "Join"
LEAVE = "Leave"
ADD_A_BOT = "Add a bot"
START = "Start"
CANCEL = "Cancel the game"
PLAY_AGAIN = "Play again"
READ_WELCOME = "Read my welcome"
CONFIRM = "I'm ready"
VOTE = "Vote"
UNVOTE = "Unvote"
NOBODY_OUT = "Nobody out"
APPOINT = "Appoint my realm"
POINT = "Point"
MY_NIGHT = "My night"
MY_SEAT = "My seat"
CLAIM = "Claim"
GUESS = "Guess"
SEE_ALL = "See all of it"
MY_LINK = "Link to my seat"
NEW_LINK = "Replace the link"
LOCK_IN = "Lock in"
DRAW_THE_REST = "Draw the rest"
MORE_QUESTIONS = "More questions"
MORE_OPTIONS = "More… (this is page {page} of {pages})"
CHOOSE_A_PLAYER = "Choose a player"
POST_CLAIM = "Post this claim"
BACK_TO_TRUTH = "Start from the truth"
FORGET_ME = "Delete my data"

# In the channel.
DEADLINE = "The deadline is {when}."
ENDINGS = {
    "ended": "**{title}** is over.",
    "abandoned": "**{title}** was abandoned.",
    "cancelled": "**{title}** was cancelled.",
}
PRODDED = "{people}: the game is waiting for you. Vote or lock in soon, to keep your seat."
NOT_POSTED = "Discord refused an announcement here. `/mafia link` opens the game on the site."

# To one player.
NO_GAME = "This channel has no game yet. Open one with `/mafia new`."
GAME_IS_OVER = "That game is over. `/mafia count` shows this channel's latest."
GAME_IS_GONE = "The site no longer has that game. Open another with `/mafia new`."
LAST_GAME_IS_OVER = "This channel's game is over. Open another with `/mafia new`."
HAS_STARTED = "That game has started. `/mafia join` puts you in line for a seat that opens."
NOT_STARTED = "The game hasn't started yet."
PHASE_IS_OVER = "That was for an earlier part of the game, so nothing changed. It is now {phase}."
UNKNOWN_BUTTON = "That button no longer works. `/mafia count` has the present ones."
NOT_SEATED = "You have no seat in this game. `/mafia join` asks for one."
SITE_IS_DOWN = "The site isn't answering, so that may not have counted. Check again in a while."
FAULT = "Something went wrong in the bot, so that may not have counted. Its log has the cause."
NO_PERMISSION = (
    "I can't post the game in this channel. Ask an admin to give me View Channel,"
    " Send Messages and Read Message History here."
)
NO_PERMISSION_IN_THREAD = (
    "I can't post the game in this thread. Ask an admin to give me View Channel,"
    " Send Messages in Threads and Read Message History here."
)
SEATED = "You have a seat, as {name}."
SEATED_AS_HOST = "You have a seat, as {name}. You are the host, so press Start when all are here."
LOBBY_WAS_OPEN = "A lobby was already open here, and it keeps its settings."
STILL_IN_PLAY = (
    "A game is in play here. `/mafia count` shows it, and `/mafia join` waits for a seat."
)
WAITING = "You are in line for a seat."
LEFT = "You have left the game."
BOT_ADDED = "A bot has taken a seat."
STARTED = "The game has started."
SURE_TO_CANCEL = "Cancel the game for everyone?"
CANCELLED = "The game is cancelled."
CONFIRMED = "You are ready. Play begins when everyone is."
PAUSED = "The game is paused."
RESUMED = "The game goes on."
ASKED_TO_RESUME = "You have asked for the game to go on."
LINK = "This link opens your seat and its secrets, so keep it to yourself: <{url}>"
YOUR_DATA = "This is all that the site keeps about you from this channel."
SURE_TO_FORGET = (
    "This gives up any seat that you hold, and takes your name out of this channel's games on the"
    " site. It can't be undone. What was posted in Discord stays there."
)
FORGOTTEN = "The site is deleting your data from this channel. If you join again, you start afresh."

NO_VOTE_NOW = "There is no vote just now."
YOU_ARE_OUT = "You are out, so you can only watch and guess."
WHOM_TO_VOTE = "Whom do you vote out? Everyone sees your vote."
NO_SUCH_PLAYER = "Nobody in the game is called {name}. Choose from the menu."
VOTED = "You voted for {name}."
VOTED_FOR_NOBODY = "You voted for nobody to go out."
UNVOTED = "You have no vote now."
WHOM_TO_GUESS = "Who do you think is mafia? Your guess is secret until the end."
GUESS_WHEN_OUT = "Only those who are out can guess."
GUESSED = "You guessed {name}."

NO_FORM = "You have nothing to choose just now."
FORM_OPEN = "**{phase}.** Each choice is saved as you make it. Lock in when you are done."
FORM_IS_PUBLIC = "**{phase}.** Your choice counts as soon as you make it."
FORM_EMPTY = "**{phase}.** You have nothing to choose. Lock in, so that nobody waits for you."
FORM_LOCKED = "**{phase}.** You have locked in."
FORM_PAGE = "This is page {page} of {pages}."
ANSWER = "{question}: {answer}"
ANSWER_LINE = "**{question}:** {answer}"
STILL = "Still {name}"

CLAIM_FROM_TRUTH = "**Your claim** starts as the truth. Change what you like, and then post it."
CLAIM_FROM_LAST = (
    "**Your claim** starts as your last one, with the truth for any night since."
    " Change what you like, and then post it."
)
CLAIM_QUESTION = "Night {night}, {question}"
CLAIM_IS_LONG = "The earlier nights are in the first menu."
CLAIM_IS_FULL = "No more changes fit here. `/mafia link` opens a form on the site with no limit."
CLAIM_POSTED = "Your claim is posted."
NOTHING_TO_CLAIM = "No night has asked you anything yet, so there is nothing to claim."
NOBODY = "Nobody"
PAIR = "{first} and {second}"
FOUND = {"town": "{name} is town", "mafia": "{name} is mafia"}
RESULTS = {"town": "The result: town", "mafia": "The result: mafia"}
ODDS = "My odds: {mafia} mafia, {dead} dead"
NO_ODDS = "I don't say my odds"
