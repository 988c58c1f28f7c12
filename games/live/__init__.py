"""Pushes: what is sent, how it is published, and the sockets that get it."""
