"""The slash commands."""

import discord
from discord import app_commands
from discord.app_commands import Choice, Range, TranslationContextLocation, locale_str

from quantum_mafia.discord_bot import personal_data, wording, words
from quantum_mafia.discord_bot.answering import Answering
from quantum_mafia.discord_bot.screens import shortened

_NAMES = (
    TranslationContextLocation.command_name,
    TranslationContextLocation.group_name,
    TranslationContextLocation.parameter_name,
)
# The site marks these two for translation.
_THEMES = [
    Choice(name=locale_str("Mafia", context="theme"), value="mafia"),
    Choice(name=locale_str("Werewolf", context="theme"), value="werewolf"),
]


class Descriptions(app_commands.Translator):
    """Discord shows these in each reader's language. What is typed is the same in all."""

    async def translate(
        self,
        string: locale_str,
        locale: discord.Locale,
        context: app_commands.TranslationContextTypes,
    ) -> str | None:
        if context.location in _NAMES:
            return None
        catalogue = wording.catalogue(wording.usual_wording(wording.language_of(locale.value)))
        if "context" in string.extras:
            text = catalogue.pgettext(string.extras["context"], string.message)
        else:
            text = catalogue.gettext(string.message)
        return None if text == string.message else shortened(text)


def command_tree(client: discord.Client, answering: Answering) -> app_commands.CommandTree:
    tree = app_commands.CommandTree(
        client,
        allowed_contexts=app_commands.AppCommandContext(guild=True),
        allowed_installs=app_commands.AppInstallationType(guild=True),
    )
    mafia = app_commands.Group(name="mafia", description=words.ABOUT)
    tree.add_command(mafia)

    @mafia.command(description=words.ABOUT_NEW)
    @app_commands.describe(
        game=words.ABOUT_GAME,
        players=words.ABOUT_PLAYERS,
        pace=words.ABOUT_PACE,
        language=words.ABOUT_LANGUAGE,
        theme=words.ABOUT_THEME,
    )
    @app_commands.choices(
        game=_choices(words.GAMES),
        pace=_choices(words.PACES),
        language=_choices({code: wording.name_of(code) for code in wording.LOCALES}),
        theme=_THEMES,
    )
    async def new(
        interaction: discord.Interaction,
        game: str | None = None,
        players: Range[int, 4, 100] | None = None,
        pace: str | None = None,
        language: str | None = None,
        theme: str | None = None,
    ) -> None:
        asked = {
            "variant": game,
            "size": players,
            "pace": pace,
            "language": language,
            "theme": theme,
        }
        await answering.new_game(interaction, {key: to for key, to in asked.items() if to})

    @mafia.command(description=words.ABOUT_JOIN)
    @app_commands.describe(name=words.ABOUT_NAME)
    async def join(
        interaction: discord.Interaction, name: Range[str, 1, 100] | None = None
    ) -> None:
        await answering.command(interaction, "join", name)

    @mafia.command(name="my-data", description=words.ABOUT_MY_DATA)
    async def my_data(interaction: discord.Interaction) -> None:
        await answering.in_group(interaction, personal_data.export)

    @mafia.command(name="forget-me", description=words.ABOUT_FORGET_ME)
    async def forget_me(interaction: discord.Interaction) -> None:
        await answering.in_group(interaction, personal_data.ask_to_forget)

    def add_plain(action: str, about: str) -> None:
        @mafia.command(name=action, description=about)
        async def plain(interaction: discord.Interaction) -> None:
            await answering.command(interaction, action)

    for action, about in words.ABOUT_COMMANDS.items():
        add_plain(action, about)

    @tree.command(description=words.ABOUT_VOTE)
    @app_commands.describe(player=words.ABOUT_PLAYER)
    async def vote(
        interaction: discord.Interaction, player: Range[str, 1, 100] | None = None
    ) -> None:
        await answering.command(interaction, "vote-by-name", player)

    @vote.autocomplete("player")
    async def suggest(interaction: discord.Interaction, typed: str) -> list[Choice[str]]:
        found = await answering.candidates(interaction, typed)
        return [Choice(name=each.label, value=each.label) for each in found]

    @tree.command(description=words.ABOUT_UNVOTE)
    async def unvote(interaction: discord.Interaction) -> None:
        await answering.command(interaction, "unvote")

    return tree


def _choices(labels: dict[str, str]) -> list[Choice[str]]:
    return [Choice(name=label, value=key) for key, label in labels.items()]
