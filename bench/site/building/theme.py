"""What the theme's templates read. It is plain data, since Zensical's templates can call no Python."""

from collections.abc import Mapping
from typing import Any

from bench.experiments.lab import Lab
from bench.presentation.catalogue import Catalogue
from bench.presentation.language import Language
from bench.presentation.locales import language_name
from bench.site.repository import source_address


def folder_of(lab: Lab, language: Language) -> str:
    """Its place under the site's root."""
    return "" if language == lab.languages[0] else f"{language}/"


def theme_values(lab: Lab, language: Language, catalogues: Mapping[Language, Catalogue]) -> dict[str, Any]:
    say = catalogues[language]
    languages = [
        {
            "code": code,
            "name": language_name(code, code),
            "folder": folder_of(lab, code),
            "not_found": words("Page not found"),
            "reason": words("The address may be mistyped, or the page may have moved."),
            "way_out": words("Go to the %s home page") % lab.title.to(code),
        }
        for code, words in catalogues.items()
    ]
    return {
        "here": next(each for each in languages if each["code"] == language),
        "others": [each for each in languages if each["code"] != language],
        "last_folder": languages[-1]["folder"],
        "source": source_address(lab.root) or "",
        "words": {
            "menu": say("Menu"),
            "dark": say("Switch to dark mode"),
            "light": say("Switch to light mode"),
            "languages": say("Languages"),
            "source": say("Source code"),
            "feed": say("Feed"),
            "footer": say("The articles’ results are computed from recorded experiments."),
            "licence": say("%s licence."),
        },
    }
