"""The list of notices, and the requests of Web Push."""
