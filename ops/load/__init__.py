"""`make load`: how the stack holds up under many games, many watchers and many deadlines."""
