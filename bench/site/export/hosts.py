"""What each host asks of an article: its place, front matter, formulas and addresses."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any
from urllib.parse import quote

from bench.errors import LabError
from bench.files import digest
from bench.presentation.language import Language

_READ_AS_MARKDOWN = re.compile(r"[*<]|\\[^A-Za-z]|(?<![A-Za-z0-9])_")
_MOST_TAGS = 5
_ZENN_LONGEST_TITLE = 70


@dataclass(frozen=True)
class GitHub:
    """A folder for each article, which is also what Hugo calls a page bundle."""

    lab_title: str
    files_url: str | None
    """Where the exported folder will be served."""

    shows_title = False
    """Whether the host itself puts the title above the article."""
    keeps_files = True
    """Whether an article can link to downloads and other articles beside it."""

    def article_path(self, name: str, language: Language) -> str:
        return f"{language}/{name}/index.md"

    def file_place(self, name: str, language: Language, file: str) -> tuple[str, str]:
        """Where an article's file is written, and how the article refers to it."""
        return f"{language}/{name}/{file}", quote(file)

    def link_to_article(self, name: str) -> str:
        return f"../{quote(name)}/index.md"

    def front_matter(self, stated: Mapping[str, Any]) -> dict[str, Any]:
        return {
            key: stated[key] for key in ("title", "description", "date", "author", "tags") if key in stated
        }

    def formula(self, tex: str, display: bool) -> str:
        """Markdown is read first, so what it would change goes in backticks."""
        if _READ_AS_MARKDOWN.search(tex):
            return f"```math\n{tex}\n```" if display else f"$`{tex}`$"
        return f"$$\n{tex}\n$$" if display else f"${tex}$"


class Hugo(GitHub):
    shows_title = True

    def link_to_article(self, name: str) -> str:
        return f"../{quote(name.lower())}/"

    def formula(self, tex: str, display: bool) -> str:
        return f"$$\n{tex}\n$$" if display else f"\\({tex}\\)"


class Zenn(GitHub):
    shows_title, keeps_files = True, False

    def article_path(self, name: str, language: Language) -> str:
        return f"articles/{self._slug(name, language)}.md"

    def file_place(self, name: str, language: Language, file: str) -> tuple[str, str]:
        path = f"images/{self._slug(name, language)}/{file}"
        return path, f"/{quote(path)}"

    def front_matter(self, stated: Mapping[str, Any]) -> dict[str, Any]:
        if len(stated["title"]) > _ZENN_LONGEST_TITLE:
            raise LabError(f"Zenn takes a title of at most {_ZENN_LONGEST_TITLE} characters. Shorten it.")
        spelled = (tag.replace("++", "pp").replace("#", "sharp") for tag in _tags(stated))
        topics = [re.sub(r"[\W_]", "", tag) for tag in spelled]
        emoji = stated.get("emoji", "📊")
        return {
            "title": stated["title"],
            "emoji": emoji,
            "type": "tech",
            "topics": topics,
            "published": False,
        }

    def formula(self, tex: str, display: bool) -> str:
        return f"$$\n{tex}\n$$" if display else f"${tex}$"

    def _slug(self, name: str, language: Language) -> str:
        """12 to 50 of a-z, 0-9, - and _. The digest keeps it apart from other people's."""
        words = re.sub(r"[^a-z0-9_]+", "-", f"{name[:30]}-{language}".lower()).strip("-")
        return f"{words}-{digest(self.lab_title, name)[:10]}"


class Qiita(GitHub):
    shows_title, keeps_files = True, False

    def article_path(self, name: str, language: Language) -> str:
        return f"public/{name}-{language}.md"

    def file_place(self, name: str, language: Language, file: str) -> tuple[str, str]:
        if not self.files_url:
            raise LabError(
                "Qiita takes images only by their address. Say with --url where the exported folder will be "
                "served, such as https://raw.githubusercontent.com/USER/REPOSITORY/main."
            )
        path = f"images/{name}-{language}/{file}"
        return path, f"{self.files_url.rstrip('/')}/{quote(path)}"

    def front_matter(self, stated: Mapping[str, Any]) -> dict[str, Any]:
        return {
            "title": stated["title"],
            "tags": [tag.replace(" ", "") for tag in _tags(stated)],
            "private": True,
            "updated_at": "",
            "id": None,
            "organization_url_name": None,
            "slide": False,
        }


HOSTS = {"github": GitHub, "hugo": Hugo, "zenn": Zenn, "qiita": Qiita}


def _tags(stated: Mapping[str, Any]) -> list[str]:
    """Zenn and Qiita each want one to five."""
    tags = stated.get("tags") or ["Python"]
    return list(map(str, tags if isinstance(tags, list) else [tags]))[:_MOST_TAGS]
