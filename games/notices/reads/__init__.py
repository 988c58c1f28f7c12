"""What each notice says, whether it still holds, and who wants it."""
