"""With two features the boundary is a line, and scaling θ leaves it where it is."""

import numpy as np

from board import Answer, Button, Challenge, Layout, Points, Question, Scene, Slider, Try
from core import _

from ..kit.controls import probe_sliders, theta_slider
from .samples import CREDIT, WIDE
from .straight import KEYS, LARGEST_SCALE, REACH, draw, fit

_LOWER = [
    (0.2, 0.1),
    (1, 0.2),
    (1.4, 0.9),
    (2.1, 0.4),
    (2.5, 1.5),
    (3, 0.8),
    (3.6, 2.1),
    (4.2, 2),
]
_UPPER = [(-0.5, 0.9), (0.1, 2), (0.5, 1.4), (1, 2.8), (1.5, 2), (2.1, 3.2), (2.7, 2.7), (3.6, 3.3)]
SEPARABLE = tuple((x1, x2, k) for k, row in enumerate((_LOWER, _UPPER)) for x1, x2 in row)

SCENE = Scene(
    id="line",
    name=_("A line"),
    title=_("The model changes its mind where the score is zero"),
    lead=_("Move the line with θ, then scale all of θ at once. Drag the probe, or any point."),
    controls=[
        *(
            theta_slider(j, -REACH[j].item(), REACH[j].item(), default, track=track)
            for j, (default, track) in enumerate([(-3, (-10, 4)), (1, (-3, 4)), (1, (-3, 5))])
        ),
        Slider("scale", _("Scale all θ by c"), 0.1, LARGEST_SCALE, default=1, log=True),
        Button("fit", _("Fit"), fit, (*KEYS, "scale")),
        Points("points", _("Points"), reach=WIDE.x.high),
        *probe_sliders(WIDE.x, WIDE.y, at=(3.9, 2.5)),
    ],
    draw=draw,
    layout=Layout("main section", widths=(1.75, 1)),
    credit=CREDIT,
    tries=[
        Try(_("Scale all by ten"), {"scale": 10}),
        Try(_("Reverse every sign"), {"theta0": 3, "theta1": -1, "theta2": -1}),
        Try(_("Ignore x₁"), {"theta0": -1.7, "theta1": 0}),
    ],
    explanation=[
        _(
            r"""With two features, each example is a point in the plane, and its score is
            $z = \theta_0 + \theta_1 x_1 + \theta_2 x_2$, written $\theta^T x$ for short: multiply
            the lists $(\theta_0, \theta_1, \theta_2)$ and $(1, x_1, x_2)$ entry by entry, and add
            up. The shading shows $h = g(z)$: the stronger the colour, the surer the model. It says
            $y = 1$ where $z \ge 0$, so it changes its mind along the line $z = 0$. This is the
            **decision boundary**. For $\theta = (-3, 1, 1)$ it is $x_1 + x_2 = 3$."""
        ),
        _(
            r"""The weights $(\theta_1, \theta_2)$ are the line's **normal**: they point straight
            across it, towards $y = 1$, as the arrow shows. Changing their ratio turns the line.
            Changing $\theta_0$ slides it without turning it. Walk along the arrow and you climb
            the sigmoid of the last page, which the second chart draws."""
        ),
        _(
            r"""Now multiply all three parameters by the same $c > 0$. Every score is multiplied
            too, but none changes sign, so the line and its mistakes stay. What changes is the
            model's confidence: as $c$ grows, the dotted lines at $h = 0.1$ and $0.9$ close in.
            Accuracy cannot see this, but the cost can."""
        ),
        _(
            r"""The boundary belongs to $\theta$, not to the data. Drag a point and the line stays
            where it is, until you press Fit to choose a new $\theta$."""
        ),
    ],
    derivation=[
        _(r"The sigmoid always rises, and $g(0) = 0.5$. So the sign of the score decides."),
        r"h \ge 0.5 \quad\Leftrightarrow\quad z = \theta_0 + w^T x \ge 0,"
        r" \qquad w = (\theta_1, \theta_2)",
        _(
            "Take two points $a$ and $b$ on the boundary, and subtract their scores. A product "
            "$w^T v$ is 0 just when $w$ and $v$ are at right angles, so $w$ stands square on the "
            "line through them."
        ),
        r"(\theta_0 + w^T a) - (\theta_0 + w^T b) = w^T (a - b) = 0",
        _(
            r"Now walk a distance $d$ from $a$, in the direction of $w$. Its length is "
            r"$\lVert w \rVert = \sqrt{w^T w}$."
        ),
        r"z = \theta_0 + w^T \left( a + d\, \frac{w}{\lVert w \rVert} \right)"
        r" = \lVert w \rVert\, d",
        _(
            r"So the score is the distance from the line, times the length of $w$. Scaling "
            r"$\theta$ by $c$ leaves $d$ alone, and makes the sigmoid $c$ times as steep."
        ),
        r"d = \frac{c\,z}{\lVert c\,w \rVert} = \frac{z}{\lVert w \rVert},"
        r" \qquad h = g\bigl(c\, \lVert w \rVert\, d\bigr)",
    ],
    questions=[
        Question(
            id="scaling",
            prompt=_("θ will be scaled from (−3, 1, 1) to (−30, 10, 10). What will the line do?"),
            after={"scale": 10},
            answers=[
                Answer(
                    _("Stay where it is"),
                    _("10x₁ + 10x₂ = 30 is still x₁ + x₂ = 3. Only the shading sharpens."),
                    right=True,
                ),
                Answer(
                    _("Move ten times as far out"),
                    _("It would if θ₀ grew alone. The weights grow too, and the tens cancel."),
                ),
                Answer(
                    _("Turn ten times as steep"),
                    _("The sigmoid gets steeper. The line’s slope, −θ₁ / θ₂, does not change."),
                ),
            ],
            confirm=lambda before, after: (
                np.array_equal(before["calls"], after["calls"]) and after["h"] > before["h"]
            ),
        ),
        Question(
            id="confidence",
            prompt=_("All of θ will be multiplied by ten. What will the cost do?"),
            after={"scale": 10},
            answers=[
                Answer(
                    _("Rise"),
                    _("The ringed mistakes become confident ones, and those cost the most."),
                    right=True,
                ),
                Answer(
                    _("Fall"),
                    _("Right answers get cheaper, but only down to 0. Wrong ones have no ceiling."),
                ),
                Answer(
                    _("Stay the same"),
                    _("The accuracy stays the same. The cost also weighs how sure each answer is."),
                ),
            ],
            confirm=lambda before, after: (
                after["cost"] > before["cost"] and after["accuracy"] == before["accuracy"]
            ),
        ),
    ],
    challenge=Challenge(
        prompt=_("Separate these points by hand, with no mistakes."),
        start={"points": SEPARABLE},
        free=["theta0", "theta1", "theta2"],
        met=lambda state, frame: frame["accuracy"] == 1,
        solution={"theta0": -2, "theta1": -2.4, "theta2": 4},
        hint=_("Aim the arrow at the triangles first: θ₁ must be negative. Then slide with θ₀."),
        praise=_("Many lines would do. The next page gives each one a cost, to compare them."),
    ),
)
