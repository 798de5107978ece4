"""What people may ask of a table. Each command checks role and phase before it changes anything."""

from trio_game.tables.commands.people import People, Person
from trio_game.tables.commands.playing import Playing
from trio_game.tables.commands.roles import reactions_allowed

__all__ = ["Person", "Sender", "reactions_allowed"]


class Sender(People, Playing):
    """One player's commands to one table, at one moment."""
