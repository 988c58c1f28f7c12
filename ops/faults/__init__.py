"""`make faults`: games are played while the stack is broken, and nothing may be lost."""
