"""What runs with nobody asking."""
