"""The explanation and derivation of the scene in `two_classes`."""

from board import Text
from core import _

EXPLANATION = [
    _(
        r"""Here are two classes and one feature. Each class has a single weight, so the scores are
        $\theta_1 x$ and $\theta_2 x$; these made-up points need no intercept. Softmax sees only
        the difference between the scores, and its $h_1$ is exactly the sigmoid of that difference.
        Logistic regression is softmax with $K = 2$."""
    ),
    _(
        r"""So softmax has one $\theta$ more than it needs. Every pair on the solid line in the
        second chart gives the same curves, and with no penalty all of them cost the same. A
        penalty picks the pair nearest the origin, where $\theta_2 = -\theta_1$."""
    ),
    _(
        r"""There each class carries half of the difference. Two halves, squared, add up to only
        half the square of the whole. That is why softmax at $\lambda$ matches logistic regression
        at $\lambda/2$. Press Fit, and compare the two costs."""
    ),
]

DERIVATION: list[Text] = [
    _(
        r"Divide above and below by $e^{\theta_1^T x}$, and write $\theta = \theta_1 - \theta_2$. "
        r"Mind the minus sign in the exponent."
    ),
    r"h_1 = \frac{e^{\theta_1^T x}}{e^{\theta_1^T x} + e^{\theta_2^T x}}"
    r" = \frac{1}{1 + e^{-(\theta_1 - \theta_2)^T x}} = g(\theta^T x)",
    _(
        r"What is left goes to class 2, so $h_2 = 1 - h_1$. Let $y$ be 1 for class 1 and 0 for "
        r"class 2. The cross-entropy then becomes the log loss; this happens only with two classes."
    ),
    r"-y \log h_1 - (1 - y) \log h_2 = -y \log h_1 - (1 - y) \log(1 - h_1)",
    _(
        r"For the penalty, let $u = (\theta_1 + \theta_2)/2$, so that $\theta_1 = u + \theta/2$ "
        r"and $\theta_2 = u - \theta/2$. For each weight $j$ the cross terms cancel."
    ),
    r"\theta_{1j}^2 + \theta_{2j}^2 = \Bigl(u_j + \frac{\theta_j}{2}\Bigr)^2"
    r" + \Bigl(u_j - \frac{\theta_j}{2}\Bigr)^2 = 2 u_j^2 + \frac{\theta_j^2}{2}",
    _(r"Put both parts together, with $\bar\ell(\theta)$ for the mean log loss."),
    r"J_{\text{softmax}} = \bar\ell(\theta) + \frac{\lambda / 2}{2m} \sum_{j \ge 1} \theta_j^2"
    r" + \frac{\lambda}{m} \sum_{j \ge 1} u_j^2",
    _(
        r"Only the last term holds $u$, so the best fit makes that term 0. What remains is the "
        r"cost of logistic regression, with $\lambda/2$ in place of $\lambda$."
    ),
]
