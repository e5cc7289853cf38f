"""The exported script, put together from the templates that this fit needs.

The learner's names enter only as string literals, and never in a comment or a docstring.
"""

import re
from pprint import pformat

from core import Stop
from solvers.scipy_methods import METHODS

from ..model.fitted import FittedModel
from ..model.fitting import DIRECT
from . import script_templates as templates


def script(fitted: FittedModel) -> str:
    parts = [_head(fitted), *_features(fitted), *_by_hand(fitted), *_by_library(fitted)]
    text = "\n\n".join(part.strip("\n") for part in parts)
    # Two blank lines round each function, as PEP 8 has it.
    text = re.sub(r"\n+(?=def )", "\n\n\n", text)
    return re.sub(r"(\n    return .*|\n    print\(.*)\n+(?=\S)", r"\1\n\n\n", text) + "\n"


def _head(fitted: FittedModel) -> str:
    examples, training_settings, cost_settings = (
        fitted.rows.examples,
        fitted.training_settings,
        fitted.cost_settings,
    )
    settings = {
        "FEATURES": list(examples.names),
        "LABEL": cost_settings.problem.label,
        "CLASSES": list(examples.classes) or None,
        "DEGREE": cost_settings.degree if cost_settings.degree > 1 else None,
        "LAM": float(training_settings.lam),
        "THRESHOLD": fitted.threshold if fitted.model == "logistic" else None,
        "ALPHA": training_settings.alpha,
        "STEPS": fitted.step,
    }
    lines = [
        f"{name} = {pformat(value, compact=True, width=88)}"
        for name, value in settings.items()
        if value is not None
    ]
    caution = ""
    if fitted.evaluation.fit.stop is Stop.NO_MINIMUM:
        caution = templates.NO_MINIMUM
    elif fitted.step is not None:
        caution = templates.STEPPED + templates.BOUNCING * fitted.training.bouncing
    elif training_settings.lam == 0 or cost_settings.l1:
        caution = templates.MAY_TIE
    imports = ["import warnings"] * (training_settings.lam == 0 and fitted.model != "linear")
    imports += ["from itertools import combinations_with_replacement"] * (cost_settings.degree > 1)
    imports += ["from pathlib import Path", "", "import numpy as np"]
    imports += ["from scipy.optimize import minimize"] * (training_settings.optimiser in METHODS)
    return "\n".join(
        [templates.ABOUT.format(caution=caution), *imports, "", *lines, templates.LOAD]
    )


def _features(fitted: FittedModel) -> list[str]:
    cost_settings = fitted.cost_settings
    return [
        *[templates.POWERS] * (cost_settings.degree > 1),
        templates.STANDARDISE if cost_settings.standardize else templates.UNSCALED,
        templates.DESIGN,
        templates.BALANCED if cost_settings.balance else templates.UNWEIGHTED,
    ]


def _is_l1(fitted: FittedModel) -> bool:
    return fitted.cost_settings.l1 and fitted.training_settings.lam > 0


def _by_hand(fitted: FittedModel) -> list[str]:
    model, optimiser, l1 = fitted.model, fitted.training_settings.optimiser, _is_l1(fitted)
    penalty, slope, bend = templates.L1_TERMS if l1 else templates.L2_TERMS
    costs = {"softmax": templates.SOFTMAX, "linear": templates.LINEAR}.get(
        model, templates.LOGISTIC
    )
    functions = costs.format(penalty=penalty, slope=slope, bend=bend)
    if optimiser in METHODS:
        method, options = METHODS[optimiser]
        train = templates.SCIPY.format(method=method, options=options)
    elif optimiser == DIRECT:
        train = templates.LASSO if l1 else templates.NEWTON.format(steps=200, flat="1e-13")
    elif optimiser == "newton":
        train = templates.NEWTON.format(steps="STEPS", flat="1e-7")
    else:
        train = templates.DESCENT
    if "hessian" not in train:
        functions = functions.partition("def hessian")[0]
    shift = (templates.SHIFT_L1 if l1 else templates.SHIFT_L2) if model == "softmax" else ""
    report = templates.REPORT.format(shift=shift, **templates.REPORTED[model])
    return [functions, train, report, templates.TRAIN[model]]


def _by_library(fitted: FittedModel) -> list[str]:
    l1, free = _is_l1(fitted), fitted.training_settings.lam == 0
    if fitted.model == "linear":
        name = "LinearRegression" if free else "Lasso" if l1 else "Ridge"
        return [
            templates.LIBRARY.format(name=name, model=templates.REGRESSORS[name]),
            templates.ONE_FIT,
        ]
    pair = fitted.model == "softmax" and len(fitted.rows.classes) == 2
    alpha, C = ("LAM / 2", "2 / LAM") if pair and not l1 else ("LAM", "1 / LAM")
    lasso = templates.SAGA if fitted.model == "softmax" and not pair else templates.LIBLINEAR
    newer, older = (
        (templates.COORDINATES, lasso) if l1 else (templates.CHOLESKY, templates.CHOLESKY)
    )
    model = templates.CLASSIFIER.format(
        alpha=alpha,
        C="np.inf" if free else C,
        newer=newer,
        older=older,
        hush=templates.INFINITE_C * free,
    )
    fit = templates.PAIR_FIT if pair else templates.ONE_FIT
    return [
        templates.LIBRARY.format(name="LogisticRegression", model=model),
        templates.EACH_FIT if fitted.model == "one-vs-all" else fit,
    ]
