"""The second thread, for those who are out, the mods and their guests."""
