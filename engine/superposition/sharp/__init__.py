"""The bot that listens. docs/balance.md says how it plays, and how well."""
