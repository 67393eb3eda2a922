"""Small frozen values that screens hold."""
