"""Any model on any table."""

from board import Scene

from . import fit_words as words
from .controls import CONTROLS
from .views.drawing import draw

SCENE = Scene(id="fit", controls=CONTROLS, draw=draw, credit=words.CREDIT, **words.WORDS)
