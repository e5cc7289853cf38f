"""The web edition: a static site in which the same Python runs in the browser."""
