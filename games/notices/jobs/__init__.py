"""The channels that send mail and pushes."""
