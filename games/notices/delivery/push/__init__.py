"""Web Push: notices that reach a device while the site is closed."""
