"""The Django app. Importing this package, or its markup, needs no Django."""
