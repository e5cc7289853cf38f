"""Logit Lab. The `logitlab` command runs the app; `from logitlab import core` gives its maths."""

__version__ = "0.1.0"
