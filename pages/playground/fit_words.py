"""What the scene `playground/fit` says."""

from board import Try, Words
from core import _

CREDIT = _(
    "Penguins: Horst, Hill and Gorman (CC0). Tumours: Wolberg, Street and Mangasarian. Iris: "
    "Fisher. Digits: Alpaydin and Kaynak (all UCI, CC BY 4.0). The other sets are made up."
)

WORDS: Words = {
    "name": _("Your data"),
    "title": _("Any model, on any data"),
    "lead": _(
        "Open a file, paste a table or draw points. A fit shows at once; then change anything."
    ),
    "symbols": {"J": "cost", "θ": "theta"},
    "tabs": {
        "main": _("Your data"),
        "table": _("Columns"),
        "table2": _("Rows"),
        "mistakes": _("Mistakes"),
        "mistakes2": _("ROC curve"),
        "training": _("Steps"),
        "training2": _("By λ"),
        "weights": _("Weights"),
        "prediction": _("Your row"),
        "prediction2": _("Prediction"),
        "comparison": _("Pinned fit"),
    },
    "tries": [
        Try(_("Draw your own points"), {"data": "drawn", "degree": 2}),
        Try(
            _("Let cross-validation choose λ"),
            {"data": "spirals", "degree": 7, "tune": True},
        ),
    ],
    "explanation": [
        _(
            """**Bring a table** with a row for each example: a CSV, text or Excel file, or cells
            pasted from a spreadsheet. The **label** is the column to predict, and the **features**
            are the columns to predict it from. Both are guessed, and you can change both. A text
            feature becomes a column of 0 or 1 for each of its values but the first. A row is left
            out only if a chosen column has a gap or an infinity there."""
        ),
        _(
            """**Choose a model.** Logistic regression tells the positive class from the rest.
            One-vs-all and softmax choose among several classes, and linear regression predicts a
            number. The chart has room for two features, so it holds any others fixed. A point can
            then lie on the wrong side and still be classified rightly, by the features that you
            cannot see."""
        ),
        _(
            r"""**Judge it on rows that it never saw**, and against the **baseline** of always
            giving the commonest answer. For a number, $R^2$ is the share of the baseline's squared
            error that the model removes. To choose $\lambda$, **cross-validation** deals the
            training rows into five parts, fits on four and scores the fifth, each in turn. The
            held-out rows have no say in that, so they are still a fair test."""
        ),
        _(
            r"""**Read the weights.** With standardising, the penalty acts on the scaled weights,
            which tell what one standard deviation of a feature does. The same fit is also given
            in the table's own units. There, one more unit of $x_j$ adds $\theta_j$ to the score,
            and so multiplies the odds by $e^{\theta_j}$, the **odds ratio**. It describes this
            table, and does not show that the feature causes anything."""
        ),
        _(
            """**Take it away.** Each chart saves as PNG or SVG. Under “Use the fit” are the
            predictions, and a Python script that makes the same fit in NumPy and in scikit-learn.
            Your file stays in the server's memory, for this browser tab alone, until you leave. A
            link carries the settings and any drawn points, but never a file's rows."""
        ),
    ],
    "derivation": [
        _(
            r"Standardising replaces each $x_j$ by its distance from the training mean $\mu_j$, in "
            r"standard deviations $\sigma_j$. The fit finds weights $w_j$ for those."
        ),
        r"z = w_0 + \sum_{j \ge 1} w_j \frac{x_j - \mu_j}{\sigma_j}",
        _("Multiply out, and the same score appears in the table's own units."),
        r"\theta_j = \frac{w_j}{\sigma_j}, \qquad \theta_0 = w_0 - \sum_{j \ge 1} \theta_j \mu_j",
        _(r"The odds are $e^z$. Add 1 to $x_j$, and divide the new odds by the old."),
        r"\frac{e^{z + \theta_j}}{e^z} = e^{\theta_j}",
    ],
}
