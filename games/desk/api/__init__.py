"""The desk's routes in the API."""
