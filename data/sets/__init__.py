"""The data that ships with the app, real and generated."""
