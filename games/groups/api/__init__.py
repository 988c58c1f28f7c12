"""The API's routes for groups, and for their bridges."""
