"""The reader's language, and the wording as the check page needs it."""

import json
import locale
import os
from importlib.metadata import version
from importlib.resources import files

from bench.decision.labels import BOOLEANS, LABEL_PATTERNS
from bench.messages import SENTENCES, WORDING
from bench.predictions.looks import LOOKS, MARKERS, MODEL_LOOKS
from bench.presentation.language import Language
from bench.presentation.palette import INK
from bench.reading.conventions import CONVENTIONS

REPORT_STYLE = files(__package__).joinpath("document", "style.css").read_text("utf-8")


def local_language() -> Language:
    names = [*map(os.environ.get, ("LC_ALL", "LC_MESSAGES", "LANG")), locale.setlocale(locale.LC_CTYPE)]
    return "ja" if next(filter(None, names), "").lower().startswith("ja") else "en"


def for_browser(language: Language) -> str:
    """The wording in one language and the conventions, as JSON that is safe inside a script element."""
    shared = {
        "sentences": {key: sentence[language] for key, sentence in SENTENCES.items()},
        "options": {key: names[language] for key, names in WORDING["options"].items() if language in names},
        "flags": {key: names["shell"] for key, names in WORDING["options"].items() if "shell" in names},
        "links": WORDING["links"],
        "report": {"style": REPORT_STYLE, "version": version("imbalance-lab"), "language": language},
        "drawing": {"ink": INK, "markers": MARKERS, "looks": LOOKS, "model_looks": MODEL_LOOKS},
        "conventions": CONVENTIONS | {"booleans": BOOLEANS, "labels": LABEL_PATTERNS},
    }
    return json.dumps(shared, ensure_ascii=False, default=vars).replace("<", "\\u003c")
