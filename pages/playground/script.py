"""The exported script, put together from the pieces that this fit needs.

The learner's names enter only as string literals, and never in a comment or a docstring.
"""

import re
from pprint import pformat

from core import Stop
from solvers.scipy_methods import METHODS

from . import pieces
from .fitting import DIRECT
from .result import Result


def script(result: Result) -> str:
    parts = [_head(result), *_features(result), *_by_hand(result), *_by_library(result)]
    text = "\n\n".join(part.strip("\n") for part in parts)
    # Two blank lines round each function, as PEP 8 has it.
    text = re.sub(r"\n+(?=def )", "\n\n\n", text)
    return re.sub(r"(\n    return .*|\n    print\(.*)\n+(?=\S)", r"\1\n\n\n", text) + "\n"


def _head(result: Result) -> str:
    examples, recipe, setup = result.rows.examples, result.recipe, result.setup
    settings = {
        "FEATURES": list(examples.names),
        "LABEL": setup.selection.label,
        "CLASSES": list(examples.classes) or None,
        "DEGREE": setup.degree if setup.degree > 1 else None,
        "LAM": float(recipe.lam),
        "THRESHOLD": result.threshold if result.model == "logistic" else None,
        "ALPHA": recipe.alpha,
        "STEPS": result.step,
    }
    lines = [
        f"{name} = {pformat(value, compact=True, width=88)}"
        for name, value in settings.items()
        if value is not None
    ]
    caution = ""
    if result.outcome.fit.stop is Stop.NO_MINIMUM:
        caution = pieces.NO_MINIMUM
    elif result.step is not None:
        caution = pieces.STEPPED + pieces.BOUNCING * result.training.bouncing
    elif recipe.lam == 0 or setup.l1:
        caution = pieces.MAY_TIE
    imports = ["import warnings"] * (recipe.lam == 0 and result.model != "linear")
    imports += ["from itertools import combinations_with_replacement"] * (setup.degree > 1)
    imports += ["from pathlib import Path", "", "import numpy as np"]
    imports += ["from scipy.optimize import minimize"] * (recipe.optimiser in METHODS)
    return "\n".join([pieces.ABOUT.format(caution=caution), *imports, "", *lines, pieces.LOAD])


def _features(result: Result) -> list[str]:
    setup = result.setup
    return [
        *[pieces.POWERS] * (setup.degree > 1),
        pieces.STANDARDISE if setup.standardize else pieces.UNSCALED,
        pieces.DESIGN,
        pieces.BALANCED if setup.balance else pieces.UNWEIGHTED,
    ]


def _is_l1(result: Result) -> bool:
    return result.setup.l1 and result.recipe.lam > 0


def _by_hand(result: Result) -> list[str]:
    model, optimiser, l1 = result.model, result.recipe.optimiser, _is_l1(result)
    penalty, slope, bend = pieces.L1_TERMS if l1 else pieces.L2_TERMS
    costs = {"softmax": pieces.SOFTMAX, "linear": pieces.LINEAR}.get(model, pieces.LOGISTIC)
    functions = costs.format(penalty=penalty, slope=slope, bend=bend)
    if optimiser in METHODS:
        method, options = METHODS[optimiser]
        train = pieces.SCIPY.format(method=method, options=options)
    elif optimiser == DIRECT:
        train = pieces.LASSO if l1 else pieces.NEWTON.format(steps=200, flat="1e-13")
    elif optimiser == "newton":
        train = pieces.NEWTON.format(steps="STEPS", flat="1e-7")
    else:
        train = pieces.DESCENT
    if "hessian" not in train:
        functions = functions.partition("def hessian")[0]
    shift = (pieces.SHIFT_L1 if l1 else pieces.SHIFT_L2) if model == "softmax" else ""
    report = pieces.REPORT.format(shift=shift, **pieces.REPORTED[model])
    return [functions, train, report, pieces.TRAIN[model]]


def _by_library(result: Result) -> list[str]:
    l1, free = _is_l1(result), result.recipe.lam == 0
    if result.model == "linear":
        name = "LinearRegression" if free else "Lasso" if l1 else "Ridge"
        return [pieces.LIBRARY.format(name=name, model=pieces.REGRESSORS[name]), pieces.ONE_FIT]
    pair = result.model == "softmax" and len(result.rows.classes) == 2
    alpha, C = ("LAM / 2", "2 / LAM") if pair and not l1 else ("LAM", "1 / LAM")
    lasso = pieces.SAGA if result.model == "softmax" and not pair else pieces.LIBLINEAR
    newer, older = (pieces.COORDINATES, lasso) if l1 else (pieces.CHOLESKY, pieces.CHOLESKY)
    model = pieces.CLASSIFIER.format(
        alpha=alpha,
        C="np.inf" if free else C,
        newer=newer,
        older=older,
        hush=pieces.INFINITE_C * free,
    )
    fit = pieces.PAIR_FIT if pair else pieces.ONE_FIT
    return [
        pieces.LIBRARY.format(name="LogisticRegression", model=model),
        pieces.EACH_FIT if result.model == "one-vs-all" else fit,
    ]
