"""What every lab takes from the package. A lab's mkdocs.yml can be this one line:

INHERIT: !!python/name:bench.site.package.SETTINGS
"""

from pathlib import Path

from bench.experiments.lab import OUR_ROOT

TEMPLATES = OUR_ROOT / "templates"
DOCS = OUR_ROOT / "docs"

# YAML names these, so they are text.
SETTINGS = str(Path(__file__).with_name("settings.yml"))
OUR_SETTINGS = str(OUR_ROOT / "mkdocs.yml")
HOOK = str(Path(__file__).with_name("hook.py"))
THEME = str(TEMPLATES / "theme")
