"""What a group's page and its chat show."""
