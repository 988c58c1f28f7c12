"""What the Makefile and the build run."""
