"""What mods do, and the few of those things that a playing host may do. All of it is audited."""
