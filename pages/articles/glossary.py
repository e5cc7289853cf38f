"""The course's terms, each linked to the scene that shows it."""

import re

from board import Course
from board.scene.markup import link, tag, words
from board.session.outline import scene_link
from core import Message, _

# By scene, in the order of the course. A colon parts each term from its meaning.
TERMS: dict[str, list[Message]] = {
    "sigmoid/curve": [
        _("Feature: a measured number that the model is given, written x."),
        _("Label: the right answer for an example, written y."),
        _("Example: one case, with its features and its label. There are m of them."),
        _("Class: one of the possible labels, such as malignant. There are K of them."),
        _("Parameters: the numbers θ that the model learns."),
        _("Weight: the parameter that multiplies one feature."),
        _("Intercept: θ₀, the parameter that is added to every score."),
        _("Score: z = θᵀx, the intercept plus each feature times its weight."),
        _("Sigmoid: the S-shaped function g that turns any score into a number between 0 and 1."),
        _("Hypothesis: the model’s prediction h, here the probability that y = 1."),
        _("Logistic regression: the model h = g(θᵀx), the sigmoid of a score."),
        _("Odds: the probability of an event divided by that of its opposite."),
        _("Accuracy: the share of the examples that are classified rightly."),
        _("Fit: to find the θ with the lowest cost. Also called training."),
        _("Probe: a ring that you drag, to read the model’s answer at that place."),
    ],
    "sigmoid/outlier": [
        _("Least squares: fitting by making the sum of the squared errors as small as possible."),
        _("Linear regression: predicting a number by the score itself, fitted by least squares."),
        _("Outlier: an example that lies far from the rest."),
    ],
    "sigmoid/threshold": [
        _("Threshold: the probability from which the model answers yes."),
        _("Confusion matrix: a table that counts the examples by true class and predicted class."),
        _("Precision: of the examples called positive, the share that really are."),
        _("Recall: of the examples that really are positive, the share that is found."),
        _("False alarm rate: of the examples that really are negative, the share called positive."),
        _("ROC curve: recall against the false alarm rate, over all thresholds."),
    ],
    "boundary/line": [
        _("Decision boundary: the places where the predicted class changes."),
        _("Normal: the direction at right angles to a line. The weights point along it."),
    ],
    "boundary/curved": [
        _("Polynomial features: powers and products of the features, which let a boundary bend."),
        _("Degree: the most features that are multiplied in one term. x₁²x₂ has degree 3."),
    ],
    "cost/convexity": [
        _("Cost: J, the number that fitting makes small: the mean loss plus any penalty."),
        _("Loss: ℓ, how badly the model does on one example."),
        _("Squared error: the loss ½(h − y)²."),
        _("Chord: a straight line between two points of a curve."),
        _("Curvature: the second derivative of J, or how fast its slope changes."),
        _("Convex: never rising above a chord. Any minimum of a convex cost is a lowest one."),
        _("Local minimum: a point with nothing lower near it, though there may be far away."),
    ],
    "cost/example": [
        _("Log loss: minus the logarithm of the probability given to the true class."),
    ],
    "cost/landscape": [
        _("Contour: a line on a map that joins places of equal cost."),
    ],
    "cost/likelihood": [
        _("Likelihood: the probability that the model gives to all the labels seen."),
        _("Maximum likelihood: choosing the θ that makes the labels seen most probable."),
    ],
    "descent/steps": [
        _("Gradient: the slopes of J along all the parameters. It points the steepest way up."),
        _("Gradient descent: lowering J by repeated steps against the gradient."),
        _("Learning rate: α, the number that multiplies the gradient in each step."),
        _("Convergence: the steps settle at a minimum, where the gradient is zero."),
        _("Divergence: the steps overshoot so far that J grows."),
        _("Vectorised: written with matrix products in place of loops."),
    ],
    "descent/scaling": [
        _("Standardising: subtracting a feature’s mean and dividing by its standard deviation."),
        _("Standard deviation: σ, the root of the mean squared distance from the mean."),
    ],
    "descent/race": [
        _("Hessian: the matrix of the second derivatives of J, which describes its curvature."),
        _("Newton’s method: stepping to the bottom of a bowl with J’s slope and curvature."),
        _("BFGS: an optimiser that estimates curvature from gradients. L-BFGS keeps a few."),
        _("Conjugate gradient: an optimiser that mixes its last direction into the next."),
        _("Optimiser: any method for finding the lowest cost."),
        _("Line search: trying out lengths for a step until J falls enough."),
    ],
    "descent/separable": [
        _("Separable: some boundary makes no mistake. Without a penalty, no best θ then exists."),
        _("Penalty: a term added to the cost that grows with the weights. λ sets its strength."),
    ],
    "overfitting/classification": [
        _("Overfitting: learning the training examples’ noise, and so doing worse on new ones."),
        _("Underfitting: being too stiff to follow the real pattern."),
        _("Training set: the examples that the model is fitted to."),
        _("Noise: the chance in the data, which no model can predict."),
        _("Held-out set: examples kept out of the fit, to judge it and to choose λ."),
        _("Regularisation: adding a penalty on the weights to the cost. λ sets its strength."),
    ],
    "overfitting/regression": [
        _("Test set: examples used for no choice at all, and looked at once, at the end."),
    ],
    "overfitting/resample": [
        _("Bias: how far the average fit, over many training sets, lies from the truth."),
        _("Variance: how much the fit changes from one training set to another."),
        _("Learning curve: the loss against the number of training examples."),
    ],
    "overfitting/remedies": [
        _("PCA: replacing the features by the few directions along which they vary most."),
        _("Early stopping: ending descent while the weights are still small."),
    ],
    "regularization/shrink": [
        _("Shrink factor: 1 − αλ/m, which multiplies each weight at every step: weight decay."),
    ],
    "regularization/normal-equation": [
        _("Normal equation: the formula that gives linear regression’s best θ in one step."),
        _("Eigenvalue: the factor by which a matrix stretches a direction that it does not turn."),
        _("Inverse: the matrix that undoes another."),
        _("Singular: having no inverse. A singular matrix has an eigenvalue of zero."),
    ],
    "regularization/lasso": [
        _("L2 penalty: the sum of the squared weights. It shrinks them. Also called ridge."),
        _("L1 penalty: the sum of the weights’ sizes. It can set some to zero. Also called lasso."),
    ],
    "one-vs-all/classifiers": [
        _("One-vs-all: one yes-or-no classifier for each class, trained against all the others."),
        _("Classifier: a model that predicts a class."),
    ],
    "one-vs-all/thresholds": [
        _("Exclusive classes: classes of which each example has exactly one."),
        _("Multi-label: of data in which an example can have several labels, or none."),
    ],
    "softmax/regions": [
        _("Softmax: the function that turns K scores into K probabilities that add up to 1."),
        _("Cross-entropy: log loss for any number of classes."),
    ],
    "softmax/scores": [
        _("Temperature: a number that divides all scores. A high one evens the probabilities out."),
    ],
}


def _entry(term: Message, address: str, lang: str) -> str:
    name, meaning = re.split(": |：", words(term, lang), maxsplit=1)
    return tag("dt", link(address, name)) + tag("dd", meaning)


def glossary(course: Course, lang: str) -> str:
    sections = []
    for page in course.pages:
        entries = [
            _entry(term, scene_link(page, scene), lang)
            for scene in page.scenes
            for term in TERMS.get(f"{page.path}/{scene.id}", [])
        ]
        if entries:
            sections += [tag("h2", words(page.name, lang)), tag("dl", *entries)]
    return tag("div", tag("h1", words(_("Glossary"), lang)), *sections, kind="glossary")
