"""Every formula of the course on one sheet."""

from board import Course
from board.scene.markup import link, paragraphs, tag, words
from core import Message, _

NOTATION = _(
    r"There are $m$ examples with $n$ features, and $x_0 = 1$. $X$ has a row for each example. "
    r"$\sum$ alone runs over the examples, and logarithms are natural. scikit-learn's $C$ is "
    r"$1/\lambda$."
)

# Each heading links to the scene that shows its formulas at work.
SHEET: list[tuple[Message, str, list[str]]] = [
    (
        _("Hypothesis"),
        "sigmoid?scene=curve",
        [
            r"h = g(\theta^T x) = P(y = 1 \mid x;\theta)",
            r"g(z) = \frac{1}{1 + e^{-z}}, \quad g' = g\,(1 - g)",
        ],
    ),
    (
        _("Odds and boundary"),
        "boundary?scene=line",
        [r"\log \frac{h}{1 - h} = \theta^T x", r"h \ge 0.5 \iff \theta^T x \ge 0"],
    ),
    (
        _("Log loss"),
        "cost?scene=example",
        [
            r"\ell = -y \log h - (1 - y) \log(1 - h)",
            r"J = \frac{1}{m} \sum \ell + \frac{\lambda}{2m} \sum_{j \ge 1} \theta_j^2",
        ],
    ),
    (
        _("Its derivatives, for one example"),
        "cost?scene=convexity",
        [
            r"\frac{\partial \ell}{\partial \theta_j} = (h - y)\,x_j",
            r"\frac{\partial^2 \ell}{\partial \theta_j^2} = x_j^2\,h\,(1 - h) \ge 0",
        ],
    ),
    (
        _("Gradient descent, all j at once"),
        "descent?scene=steps",
        [
            r"\theta_0 := \theta_0 - \frac{\alpha}{m} \sum (h - y)",
            r"\theta_j := \theta_j \Bigl(1 - \frac{\alpha\lambda}{m}\Bigr)"
            r" - \frac{\alpha}{m} \sum (h - y)\,x_j",
        ],
    ),
    (
        _("Newton’s method"),
        "descent?scene=race",
        [
            r"\theta := \theta - H^{-1} \nabla J",
            r"H = \frac{1}{m} \Bigl[\sum h\,(1 - h)\,x x^T + \lambda L\Bigr]",
        ],
    ),
    (
        _("Linear regression"),
        "overfitting?scene=regression",
        [
            r"h = \theta^T x",
            r"J = \frac{1}{2m} \Bigl[\sum (h - y)^2 + \lambda \sum_{j \ge 1} \theta_j^2\Bigr]",
        ],
    ),
    (
        _("The normal equation"),
        "regularization?scene=normal-equation",
        [r"\theta = (X^T X + \lambda L)^{-1} X^T y", r"L = \operatorname{diag}(0, 1, \dots, 1)"],
    ),
    (
        _("The L1 penalty"),
        "regularization?scene=lasso",
        [r"J = \frac{1}{m} \sum \ell + \frac{\lambda}{m} \sum_{j \ge 1} |\theta_j|"],
    ),
    (
        _("One-vs-all"),
        "one-vs-all?scene=classifiers",
        [r"h_k = g(\theta_k^T x), \quad \hat y = \arg\max_k h_k"],
    ),
    (
        _("Softmax"),
        "softmax?scene=regions",
        [
            r"h_k = \frac{\exp(\theta_k^T x)}{\sum_l \exp(\theta_l^T x)}",
            r"J = -\frac{1}{m} \sum \log h_y + \frac{\lambda}{2m} \sum_{k,\,j \ge 1} \theta_{kj}^2",
        ],
    ),
    (
        _("Softmax with two classes"),
        "softmax?scene=two-classes",
        [
            r"h_1 = g\bigl((\theta_1 - \theta_2)^T x\bigr)",
            r"\lambda_{\text{logistic}} = \lambda_{\text{softmax}} / 2",
        ],
    ),
]


def formula_sheet(_course: Course, lang: str) -> str:
    boxes = [
        tag("section", tag("h2", link(address, words(heading, lang))), paragraphs(formulas, lang))
        for heading, address, formulas in SHEET
    ]
    heading = tag("h1", words(_("The formula sheet"), lang))
    return heading + paragraphs([NOTATION], lang) + tag("div", *boxes, kind="sheet")
