"""Which conic a score of degree 2 draws."""

from fractions import Fraction

from core import Vector


def shape_of(theta: Vector) -> str:
    """The boundary's shape, or "none" where the score never changes sign."""
    # The decimals as typed, in exact arithmetic: the special shapes sit on exact zeros.
    f, d, e, a, b, c = (Fraction(str(value)) for value in theta.tolist())
    if not (a or b or c):
        return "line" if d or e else "none"
    discriminant = b * b - 4 * a * c
    determinant = b * d * e - a * e * e - c * d * d - f * discriminant
    if discriminant > 0:
        return "hyperbola" if determinant else "two lines"
    if discriminant == 0:
        if determinant:
            return "parabola"
        return "two lines" if d * d + e * e > 4 * f * (a + c) else "none"
    if a * determinant >= 0:
        return "none"
    return "circle" if a == c and not b else "ellipse"
