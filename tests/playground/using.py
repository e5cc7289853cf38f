"""Use the playground without a browser."""

import json

import numpy as np
import pandas as pd

from board import Uploaded, render, translate
from pages.playground.fit import SCENE
from tests.outside import SHARED

USER_FILES = SHARED / "user-files"
WIDGETS = {widget.key: widget for widget in SCENE.controls}
PLAIN = {"lambda": 0, "holdout": 0, "standardize": False}


def known_files():
    if not USER_FILES.is_dir():
        return {"absent": None}
    return json.loads((USER_FILES / "expected.json").read_text(encoding="utf-8"))["files"]


def known_settings(about, fit):
    """The controls for one of a user file's known fits."""
    settings = PLAIN | {"lambda": fit["lambda"], "model": fit["model"].replace("_", "-")}
    settings |= {"label": str(about["label"]), "features": [*map(str, about["features"])]}
    if "positive_labels" in about:
        settings["positive"] = [*map(str, about["positive_labels"])]
    return settings


def upload(table, name="table.csv"):
    """The part of a state that stands for this text, these bytes or this DataFrame."""
    if isinstance(table, pd.DataFrame):
        table = table.to_csv(index=False)
    file = Uploaded(name, table.encode() if isinstance(table, str) else table)
    WIDGETS["file"].read(file)
    return {"file": name, "upload": file}


def show(*changes, **more):
    return render(SCENE, {key: value for some in (*changes, more) for key, value in some.items()})


def download(key, changes, lang="en"):
    others = {name: value for name, value in changes.items() if name != "upload"}
    return WIDGETS[key].make(SCENE.state(others) | {"upload": changes.get("upload"), "lang": lang})


def said(frame):
    return translate(frame.verdict.text, "en")


def cells(table):
    return [[translate(getattr(cell, "text", cell), "en") for cell in row] for row in table.rows]


def people(m=120, seed=0):
    """Overlapping classes, features of unlike sizes, a text feature and a numeric target."""
    rng = np.random.default_rng(seed)
    age, pay = rng.normal(40, 9, m).round(1), rng.normal(3000, 700, m).round()
    town = rng.choice(["Bath", "Leeds", "York"], m, p=[0.2, 0.5, 0.3])
    z = (age - 40) / 9 - (pay - 3000) / 900 + (town == "York")
    return pd.DataFrame(
        {
            "age": age,
            "pay": pay,
            "town": town,
            "spend": (50 + 10 * z + rng.normal(0, 5, m)).round(2),
            "plan": np.array(["a", "b", "c"])[np.digitize(z + rng.logistic(size=m), [-0.5, 1.5])],
            "label": np.where(z + rng.logistic(size=m) > 0.8, "yes", "no"),
        }
    )
