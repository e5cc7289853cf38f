"""The one solver behind every fit: Newton's method, arranged for speed and for any units.

Here arrays have a column per example, which makes sums over examples fast, and costs are sums
rather than means. A is the design (d, m), U the parameters (outputs, d), and Z = U A the scores.
"""

from .losses import CrossEntropy, LogLoss, Loss, SquaredError
from .solve import Solution, is_separated, solve

__all__ = ["CrossEntropy", "LogLoss", "Loss", "Solution", "SquaredError", "is_separated", "solve"]
