"""Checks that a built site is complete: every link inside it works, and it loads nothing from another host."""
from __future__ import annotations

import re
from html.parser import HTMLParser
from pathlib import Path
from urllib.parse import unquote, urlsplit

STYLE_ADDRESS = re.compile(r"""(?:url\(\s*["']?|@import\s*["'])(?!["']?data:)([^"')\s]+)""")


class Page(HTMLParser):
    def __init__(self, text: str) -> None:
        super().__init__()
        self.anchors: set[str] = set()
        self.links: list[str] = []  # a reader may follow these
        self.resources: list[str] = []  # the browser loads these by itself
        self.feed(text)

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        for name, value in attrs:
            if value and name == "id":
                self.anchors.add(value)
            elif value and name in ("href", "src"):
                (self.links if tag == "a" else self.resources).append(value)


def find_errors(site: Path) -> list[str]:
    site = site.resolve()
    pages = {file: Page(file.read_text(encoding="utf-8")) for file in sorted(site.rglob("*.html"))}
    addresses = [(file, address, address in page.resources) for file, page in pages.items()
                 for address in sorted({*page.links, *page.resources})]
    addresses += [(file, address, True) for file in sorted(site.rglob("*.css"))
                  for address in STYLE_ADDRESS.findall(file.read_text(encoding="utf-8"))]
    errors = []
    for file, address, is_loaded in addresses:
        parts = urlsplit(address)
        if parts.scheme or parts.netloc:
            if is_loaded and parts.scheme != "data":
                errors.append(f"{file.relative_to(site)}: it loads {address}; the manual must work offline")
            continue
        target = (file.parent / unquote(parts.path)).resolve() if parts.path else file
        has_anchor = not parts.fragment or target not in pages or unquote(parts.fragment) in pages[target].anchors
        if not (target.is_file() and site in target.parents and has_anchor):
            errors.append(f"{file.relative_to(site)}: the link to {address} is broken")
    return errors
