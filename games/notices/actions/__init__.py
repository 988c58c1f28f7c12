"""What people do about their notices."""
