"""The desk's pages, and each seat's own."""
