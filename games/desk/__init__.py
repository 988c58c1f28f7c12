"""Running a game that is played somewhere else."""
