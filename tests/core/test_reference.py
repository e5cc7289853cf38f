"""Every case of the outside reference values."""

import json

import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn import datasets

import core
from tests.outside import SHARED, needs_shared

FOLDER = SHARED / "reference"
CASES = json.loads((FOLDER / "values.json").read_text("utf-8"))["cases"] if SHARED.is_dir() else []
pytestmark = needs_shared


def load(case):
    data = case["data"]
    if isinstance(data, str) or "file" in data:
        name = data if isinstance(data, str) else data["file"]
        table = np.genfromtxt(FOLDER / name, delimiter=",", skip_header=name.endswith(".csv"))
        return table[:, :-1], table[:, -1]
    if "loader" not in data:
        return np.reshape(data["x"], (len(data["y"]), -1)), np.array(data["y"])
    X, y = getattr(datasets, data["loader"].split(".")[-1])(return_X_y=True)
    if "cancer" in data["loader"]:
        return X[:, :1] if data["x"] == "column 0" else X, 1 - y
    return X / 16 if "digits" in data["loader"] else X, y


def separable(X, y):
    fit = core.fit_logistic(X, y)
    return fit.stop is core.Stop.NO_MINIMUM and fit.cost < 1e-6


def logistic(case):
    raw, y = load(case)
    data, expected = case["data"], case["expected"]
    if "degrees" in expected:
        found = [separable(core.polynomial_features(raw, d), y) for d in expected["degrees"]]
        return {"degrees": expected["degrees"], "separable": found}
    X = core.polynomial_features(raw, case["degree"])
    if "gradient" in expected:
        J, theta = core.logistic_objective(core.with_ones(X), y), np.array(data["theta"], float)
        return {"J": J.cost(theta), "gradient": J.gradient(theta)}
    if "undamped_iterates" in expected:
        return newton_steps(core.logistic_objective(X, y, intercept=False), data["start"])

    fit = core.fit_logistic(X, y, case["lambda"])
    assert fit.stop == ("no_minimum" if "J_infimum" in expected else "converged")
    assert np.isfinite(fit.theta).all()
    probes = [key for key in expected if key.startswith("probability_at_")]
    return classified(fit, X, y) | {
        "J_infimum": fit.cost,
        "finite_optimum": fit.stop is core.Stop.CONVERGED,
        "separable": separable(X, y),
        "theta_norm": np.linalg.norm(fit.theta),
        "theta0": fit.theta[0],
        "theta1_plus_theta2": fit.theta[1:].sum(),
        **{key: fit.probabilities([[float(x) for x in key.split("_")[2:]]])[0] for key in probes},
    }


def newton_steps(J, start):
    def undamped(theta, steps):
        iterates = core.newton(J, np.array([theta], float), damped=False)
        return [next(iterates)[0] for _step in range(steps + 1)]

    low, high = 1.0, 3.0
    for _halving in range(40):
        middle = (low + high) / 2
        low, high = (low, middle) if abs(undamped(middle, 1)[1]) > middle else (middle, high)
    result = core.run(J, core.newton(J, np.array(start, float)), 50)
    return {
        "undamped_iterates": undamped(start[0], 2),
        "diverges_beyond": low,
        "theta": result.theta,
        "J": result.costs[-1],
    }


def classified(fit, X, y):
    right = np.diag(core.confusion_matrix(y, fit.predict(X)))
    return {
        "theta": fit.theta,
        "J": fit.cost,
        "rows": len(y),
        "correct": right.sum(),
        "correct_per_class": right,
        "probabilities": fit.probabilities(X),
        "weight_norm": np.linalg.norm(fit.theta[..., 1:]),
    }


def multiclass(case):
    X, y = load(case)
    fit = getattr(core, "fit_" + case["model"])(X, y, case["lambda"])
    assert fit.stop is core.Stop.CONVERGED
    return classified(fit, X, y)


def linear(case):
    raw, y = load(case)
    X, lam = core.polynomial_features(raw, case["degree"]), case["lambda"]
    fit = core.fit_linear(X, y, lam[1:] if isinstance(lam, list) else lam)
    assert fit.stop is core.Stop.CONVERGED
    X1 = core.with_ones(X)
    assert_allclose(core.normal_equation(X1, y, lam), case["expected"]["theta"], rtol=1e-5)
    return {
        "theta": fit.theta,
        "J": fit.cost,
        "rank_of_XtX": np.linalg.matrix_rank(core.normal_matrix(X1)),
        "residual_sd": np.sqrt(2 * len(y) * fit.cost / max(len(y) - len(fit.theta), 1)),
    }


def local_minima(case):
    X, y = load(case)
    intercept = case["data"]["intercept"]
    J = core.sigmoid_squared_objective(
        core.with_ones(X) if intercept else X, y, intercept=intercept
    )
    starts = np.round(case["expected"]["theta"], 1)
    ends = [core.run(J, core.newton(J, start), 50, 1e-11).theta for start in starts]
    curvatures = [np.linalg.eigvalsh(J.hessian(theta)) for theta in ends]
    return {"theta": ends, "J": J.costs(ends), "hessian_eigenvalues": curvatures}


MODELS = {
    "logistic": logistic,
    "softmax": multiclass,
    "one_vs_all": multiclass,
    "linear": linear,
    "sigmoid_squared_error": local_minima,
    "softmax_function": lambda case: {"p": core.softmax(case["data"]["z"])},
    "sigmoid_function": lambda case: {"p": core.sigmoid(case["data"]["z"])},
    "log_loss_function": lambda case: {
        "loss": core.log_loss(np.array(case["data"]["z"]), np.array(case["data"]["y"]))
    },
}


@pytest.mark.parametrize("case", CASES, ids=[case["name"] for case in CASES])
def test_core_reproduces_the_reference_value(case):
    got = MODELS[case["model"]](case)
    for key, want in case["expected"].items():
        tolerance = case["tolerance"].get(key, case["tolerance"]["default"])
        assert_allclose(np.array(got[key], float), np.array(want, float), **tolerance, err_msg=key)
