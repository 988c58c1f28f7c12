"""Each role that acts has a module here, and table.py lists the town's."""
