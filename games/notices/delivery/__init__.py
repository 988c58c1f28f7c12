"""Storing notices, and making their mails and pushes."""
