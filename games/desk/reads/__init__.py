"""What has been entered, what there is to send, and whose a seat link is."""
