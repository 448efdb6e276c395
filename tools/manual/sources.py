"""Turns docs/, which is plain Markdown for a Git host, into sources for Sphinx.

The index, docs/README.md, also gives the side navigation. A file outside docs/ that a page links to becomes a page
under files/, so that the site needs no checkout.
"""
from __future__ import annotations

import os
import re
import shutil
from pathlib import Path
from urllib.parse import quote, unquote, urlsplit

# Code comes first, so that what only looks like a link inside it is passed over.
CODE_OR_LINK = re.compile(r"^ *(?P<fence>```+).*?^ *(?P=fence)|(?P<ticks>`+)(?:(?!\n\n).)+?(?P=ticks)"
                          r"|\]\((?P<target>[^)\s]+)\)", re.MULTILINE | re.DOTALL)
HEADING_OR_ENTRY = re.compile(r"^##+ (?P<heading>.+)$|^(?:-|\d+\.) \[[^]]+\]\((?P<page>[\w-]+)\.md\)", re.MULTILINE)
PICTURES = {".gif", ".jpg", ".jpeg", ".png", ".svg"}
LANGUAGES = {".c": "c", ".h": "c", ".cpp": "cpp", ".hpp": "cpp", ".ino": "cpp", ".json": "json", ".py": "python",
             ".rs": "rust", ".yaml": "yaml"}
OUTSIDE_PAGE = "---\norphan: true\n---\n"  # tells Sphinx that it is not in the navigation
SOURCE_PAGE = "---\norphan: true\nnosearch: true\n---\n"  # nor in search results


def navigation(index: str) -> dict[str, list[str]]:
    """The pages under each heading: those whose link starts a list item. A page listed twice keeps its first place."""
    groups: dict[str, list[str]] = {}
    heading = ""
    for match in HEADING_OR_ENTRY.finditer(index):
        heading = match["heading"] or heading
        if match["page"] and not any(match["page"] in pages for pages in groups.values()):
            groups.setdefault(heading, []).append(match["page"])
    return groups


class Sources:
    """Writes them into `folder`. Afterwards, `errors` lists the broken links and the pages that the index lacks."""

    def __init__(self, checkout: Path, folder: Path) -> None:
        self.errors: list[str] = []
        self._checkout = checkout.resolve()
        self._docs = self._checkout / "docs"
        self._index = self._docs / "README.md"
        self._folder = folder
        self._written: set[Path] = set()

    def write(self) -> None:
        groups = navigation(self._index.read_text(encoding="utf-8"))
        listed = {self._docs / f"{page}.md" for pages in groups.values() for page in pages}
        for file in sorted(self._docs.rglob("*")):
            if file.suffix == ".md" and file != self._index and file not in listed:
                self.errors.append(f"docs/README.md: no list item starts with a link to {file.name}; add one")
            if file.suffix in PICTURES | {".md"}:
                self._add(file)
        with self._place_of(self._index).open("a", encoding="utf-8") as index:
            for heading, pages in groups.items():
                index.write("\n".join(["", "```{toctree}", ":hidden:", f':caption: "{heading}"', "", *pages, "```\n"]))

    def _place_of(self, file: Path) -> Path:
        if file == self._index:
            return self._folder / "index.md"
        is_in_docs = self._docs in file.parents
        place = self._folder / (file.relative_to(self._docs) if is_in_docs else
                                "files" / file.relative_to(self._checkout))
        return place if file.suffix in PICTURES | {".md"} else place.with_name(place.name + ".md")

    def _add(self, file: Path) -> None:
        if file in self._written:
            return
        self._written.add(file)
        place = self._place_of(file)
        place.parent.mkdir(parents=True, exist_ok=True)
        if file.suffix in PICTURES:
            shutil.copyfile(file, place)
            return
        try:
            text = file.read_text(encoding="utf-8")
        except UnicodeDecodeError:
            self.errors.append(f"{file.relative_to(self._checkout)}: the manual can show only pictures and UTF-8 text")
            return
        if file.suffix == ".md":
            text = CODE_OR_LINK.sub(lambda match: self._relink(file, match), text)
            text = text if file.parent == self._docs else OUTSIDE_PAGE + text
        else:
            language = LANGUAGES.get(file.suffix, "text")
            text = f"{SOURCE_PAGE}# `{file.relative_to(self._checkout)}`\n\n`````{language}\n{text.rstrip()}\n`````\n"
        place.write_text(text, encoding="utf-8")

    def _relink(self, page: Path, match: re.Match[str]) -> str:
        link = urlsplit(match["target"] or "")
        if link.scheme or not link.path:
            return match[0]
        file = (page.parent / unquote(link.path)).resolve()
        if fault := self._fault_of(file):
            line = match.string.count("\n", 0, match.start()) + 1
            self.errors.append(f"{page.relative_to(self._checkout)}:{line}: the link to {link.path} {fault}")
            return match[0]
        self._add(file)
        path = quote(os.path.relpath(self._place_of(file), self._place_of(page).parent))
        return f"]({path}#{link.fragment})" if link.fragment else f"]({path})"

    def _fault_of(self, file: Path) -> str:
        if not file.is_file() or self._checkout not in file.parents:
            return "is broken; link to a file in the checkout"
        if self._checkout / "assignments/solutions" in file.parents:
            return "would give a solution to students; name the file without a link"
        return ""
