"""Calls for one person's attention: in the page, by mail and by Web Push."""
