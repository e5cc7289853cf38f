"""A pytest plugin that puts the example of docs/scenes.md into the course, as it stands."""

import re
import sys
from pathlib import Path
from types import ModuleType

from pages import sigmoid

GUIDE = (Path(__file__).parents[2] / "docs" / "scenes.md").read_text(encoding="utf-8")

for name, source in reversed(re.findall(r"```python\n# (\S+)\.py\n(.*?)```", GUIDE, re.S)):
    module = sys.modules[name.replace("/", ".")] = ModuleType(name.replace("/", "."))
    module.__package__ = "pages.sigmoid"
    exec(source, vars(module))
sigmoid.PAGE.scenes.append(module.SCENE)
