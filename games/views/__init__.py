"""Thin views: read the request, call an action or a selector, and draw the answer."""
