"""Logit Lab. The `logitlab` command runs the app; `from logitlab import core` gives its maths."""

from pathlib import Path

__version__ = "0.2.0"

# The wheel holds the app inside this package; in a clone it lies beside it.
_HERE = Path(__file__).resolve().parent
ROOT = _HERE if (_HERE / "app.py").exists() else _HERE.parent
__path__ = list(dict.fromkeys([str(_HERE), str(ROOT)]))
