"""The templates of the exported script. Braces mark what `script` fills in."""

ABOUT = '''"""A fit from Logit Lab, made twice: in plain NumPy, and with scikit-learn 1.8 or later.

Keep data.csv beside this file. It holds the usable rows: the FEATURES, with text as indicator
columns; then y, a number or a position in CLASSES; then a 1 if the row is held out.
{caution}"""
'''
NO_MINIMUM = """
This cost has no minimum, so theta depends on where a method stops. Raise LAM to pin it down.
"""
STEPPED = """
The first fit takes the steps that were on show. scikit-learn goes on to the optimum.
"""
BOUNCING = """Steps that overshoot magnify rounding, so after many of them two computers can differ.
"""
MAY_TIE = """
If a column repeats what others say, several theta share the lowest cost. Any one may be printed.
"""

LOAD = """
file = Path(__file__).with_name("data.csv")
table = np.loadtxt(file, delimiter=",", skiprows=1, encoding="utf-8-sig", ndmin=2)
X, labels, held = table[:, :-2], table[:, -2], table[:, -1] == 1
"""
POWERS = """
degrees = range(1, DEGREE + 1)
terms = [t for d in degrees for t in combinations_with_replacement(range(X.shape[1]), d)]
X = np.column_stack([X[:, term].prod(axis=1) for term in terms])
"""
STANDARDISE = """
mean, scale = X[~held].mean(axis=0), X[~held].std(axis=0)  # of the training rows only
scale[np.ptp(X[~held], axis=0) == 0] = 1
"""
UNSCALED = """
mean, scale = np.zeros(X.shape[1]), np.ones(X.shape[1])  # no standardising
"""
DESIGN = """
every_row = np.column_stack([np.ones(len(X)), (X - mean) / scale])
X1, y = every_row[~held], labels[~held]
m, d = X1.shape
"""
BALANCED = """
counts = np.bincount(y.astype(int))
w = m / (len(counts) * counts[y.astype(int)])  # each class gets the same total weight
"""
UNWEIGHTED = """
w = np.ones(m)  # each row's weight
"""

L2_TERMS = ("strength @ theta**2 / 2", " + strength * theta", " + np.diag(strength)")
L1_TERMS = ("strength @ np.abs(theta)", "", "")
LOGISTIC = """
strength = np.append(0, np.full(d - 1, LAM / m))  # the intercept goes free
def sigmoid(z):
    return np.exp(-np.logaddexp(0, -z))
def cost(theta, y):
    z = X1 @ theta
    return np.mean(w * (np.logaddexp(0, z) - y * z)) + {penalty}
def gradient(theta, y):
    return X1.T @ (w * (sigmoid(X1 @ theta) - y)) / m{slope}
def hessian(theta):
    z = X1 @ theta
    return (X1.T * (w * sigmoid(z) * sigmoid(-z))) @ X1 / m{bend}
"""
LINEAR = """
strength = np.append(0, np.full(d - 1, LAM / m))  # the intercept goes free
def cost(theta, y):
    return np.mean((X1 @ theta - y) ** 2) / 2 + {penalty}
def gradient(theta, y):
    return X1.T @ (X1 @ theta - y) / m{slope}
def hessian(theta):
    return X1.T @ X1 / m{bend}
"""
SOFTMAX = """
K = len(CLASSES)
strength = np.tile(np.append(0, np.full(d - 1, LAM / m)), K)  # the intercepts go free
def log_softmax(theta):
    Z = X1 @ theta.reshape(K, d).T
    return Z - np.logaddexp.reduce(Z, axis=1, keepdims=True)
def cost(theta, y):
    return -np.mean(w * log_softmax(theta)[np.arange(m), y.astype(int)]) + {penalty}
def gradient(theta, y):
    errors = np.exp(log_softmax(theta)) - np.eye(K)[y.astype(int)]
    return ((w * errors.T) @ X1).ravel() / m{slope}
def hessian(theta):
    h, ks = np.exp(log_softmax(theta)).T, range(K)
    blocks = [[(X1.T * (w * h[j] * ((j == k) - h[k]))) @ X1 for k in ks] for j in ks]
    return np.block(blocks) / m{bend}
"""

_SOLVE = """
def solve(H, g):
    s = np.sqrt(np.diag(H)) + (np.diag(H) == 0)  # so that the features' units do not matter
    return np.linalg.lstsq(H / np.outer(s, s), g / s, rcond=1e-15)[0] / s
"""
NEWTON = (
    _SOLVE
    + '''
def train(y):
    """Newton's method, halving any step that would raise the cost."""
    theta = np.zeros(len(strength))
    for _ in range({steps}):
        g = gradient(theta, y)
        if np.linalg.norm(g) < {flat}:
            break
        step, ceiling = solve(hessian(theta), g), cost(theta, y) * (1 + 1e-14)
        while cost(theta - step, y) > ceiling:
            step = step / 2
        theta = theta - step
        if np.abs(step).max() <= 1e-12 * np.abs(theta).max():
            break
    return theta
'''
)
LASSO = (
    _SOLVE
    + '''
def train(y):
    """Newton's method, with |t| replaced by the parabola that touches it at the last goal."""
    theta, goal = np.zeros(len(strength)), np.ones(len(strength))
    for _ in range(100):
        H, before = hessian(theta), cost(theta, y)
        target = H @ theta - gradient(theta, y)
        goal = np.abs(goal) + 1e-3 * np.abs(goal).max()  # a weight at 0 may come back
        for _ in range(1000):
            last, goal = goal, solve(H + np.diag(strength / (np.abs(goal) + 1e-30)), target)
            if np.allclose(last, goal, rtol=1e-10, atol=1e-14):
                break
        step = goal - theta
        while cost(theta + step, y) > before:
            step = step / 2
        theta = theta + step
        if before - cost(theta, y) <= 1e-12 * before:
            break
    return theta
'''
)
DESCENT = '''
def train(y):
    """Gradient descent."""
    theta = np.zeros(len(strength))
    for _ in range(STEPS):
        g = gradient(theta, y)
        if np.linalg.norm(g) < 1e-7:
            break
        theta = theta - ALPHA * g
    return theta
'''
SCIPY = """
def train(y):
    def stop_when_flat(theta):
        if np.linalg.norm(gradient(theta, y)) < 1e-7:
            raise StopIteration

    theta = np.zeros(len(strength))
    if STEPS:
        options = {options} | dict(maxiter=STEPS)
        theta = minimize(
            cost, theta, (y,), {method!r}, gradient, callback=stop_when_flat, options=options
        ).x
    return theta
"""

SHIFT_L2 = """
    theta = theta - theta.mean(axis=0)  # softmax ignores a shift that all classes share"""
SHIFT_L1 = """
    theta = theta - np.sort(theta, axis=0)[(K - 1) // 2]  # softmax ignores a shared shift"""
REPORT = """
def report(name, theta):{shift}
    z = every_row @ theta.T
    {predict}
    weights = theta[..., 1:] / scale  # back in the table's own units
    intercept = theta[..., :1] - weights @ mean[:, None]
    print(name)
    print("  rows:", len(X))
    print("  cost:", {cost})
    for part, rows in (("{merit}", ~held), ("held out", held)):
        if rows.any():
            print(f"  {{part}}:", {measure})
    print("  theta:", np.concatenate([{intercept}, weights], axis=-1).tolist())
"""
_CLASSIFIER = {
    "predict": "predicted = z.argmax(axis=1)",
    "cost": "cost(theta.ravel(), y)",
    "merit": "accuracy",
    "measure": "np.mean(predicted[rows] == labels[rows])",
    "intercept": "intercept",
}
REPORTED = {
    "logistic": _CLASSIFIER
    | {
        "predict": 'with np.errstate(divide="ignore"):\n'
        "        predicted = z >= np.log(THRESHOLD) - np.log(1 - THRESHOLD)  # h >= THRESHOLD"
    },
    "softmax": _CLASSIFIER | {"intercept": "intercept - intercept.mean()"},
    "one-vs-all": _CLASSIFIER
    | {"cost": "[float(cost(row, y == k)) for k, row in enumerate(theta)]"},
    "linear": _CLASSIFIER
    | {
        "predict": "errors = z - labels",
        "merit": "r2",
        "measure": "1 - np.mean(errors[rows] ** 2) / labels[rows].var()",
    },
}
TRAIN = {
    "logistic": 'report("NumPy", train(y))',
    "linear": 'report("NumPy", train(y))',
    "softmax": 'report("NumPy", train(y).reshape(K, d))',
    "one-vs-all": 'report("NumPy", np.array([train(y == k) for k in range(len(CLASSES))]))',
}

LIBRARY = """
def train_with_scikit_learn(y):
    # If this warns, compare the costs: it may have stopped short. Standardising helps it.
    from sklearn.linear_model import {name}

    {model}
    centre = X1[:, 1:].mean(axis=0)  # centring moves only the intercept, and helps the solver
    model.fit(X1[:, 1:] - centre, y, sample_weight=w)
    weights = np.atleast_2d(model.coef_)
    return np.column_stack([model.intercept_ - weights @ centre, weights]).squeeze()
"""
REGRESSORS = {
    "LinearRegression": "model = LinearRegression()",
    "Ridge": 'model = Ridge(alpha=LAM, solver="svd")',
    "Lasso": "model = Lasso(alpha=LAM / m, tol=1e-12, max_iter=10**6)",
}
CLASSIFIER = """if "alpha" in LogisticRegression().get_params():  # scikit-learn 1.10 or later
        options = dict({newer})
        model = LogisticRegression(alpha={alpha}, **options)
    else:{hush}
        options = dict({older})
        model = LogisticRegression(C={C}, **options)"""
INFINITE_C = """
        warnings.filterwarnings("ignore", "Setting penalty=None")  # 1.8 says so of C=np.inf"""
COORDINATES = 'l1_ratio=1, solver="newton-cd-gram", tol=1e-9, max_iter=1000'
CHOLESKY = 'solver="newton-cholesky", tol=1e-8, max_iter=1000'
# liblinear penalises the intercept, unless its column of ones is made large.
LIBLINEAR = 'l1_ratio=1, solver="liblinear", intercept_scaling=1e6, tol=1e-10, random_state=0'
SAGA = 'l1_ratio=1, solver="saga", tol=1e-9, max_iter=10**5'
ONE_FIT = 'report("scikit-learn", train_with_scikit_learn(y))'
EACH_FIT = """
each = [train_with_scikit_learn(y == k) for k in range(len(CLASSES))]
report("scikit-learn", np.array(each))
"""
PAIR_FIT = """
difference = train_with_scikit_learn(y)  # for two classes it fits only their difference
report("scikit-learn", np.array([-difference, difference]) / 2)
"""
