"""Builds the manual as a site that works offline. `./dev manual` runs this."""
from __future__ import annotations

import argparse
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from offline import find_errors
from sources import Sources

HERE = Path(__file__).resolve().parent
# The site holds scripts, styles or fonts from these, so it holds their licences too.
SHIPPED_PACKAGES = ["fonts-font-awesome", "fonts-lato", "libjs-jquery", "libjs-sphinxdoc", "libjs-underscore",
                    "sphinx-rtd-theme-common"]


def build(checkout: Path, scratch: Path) -> list[str]:
    """Makes scratch/site, and returns the errors."""
    sources = Sources(checkout, scratch / "docs")
    sources.write()
    if sources.errors:
        return sources.errors
    site = scratch / "site"
    sphinx = subprocess.run([sys.executable, "-B", "-m", "sphinx", "-q", "-W", "--keep-going", "-b", "html", "-c", HERE,
                             "-d", scratch / "cache", scratch / "docs", site], stderr=subprocess.PIPE, text=True)
    if sphinx.returncode != 0:
        return sphinx.stderr.replace(f"{scratch}/", "").splitlines() or ["Sphinx failed without a message"]
    (site / "licences").mkdir()
    for package in SHIPPED_PACKAGES:
        if (licence := Path("/usr/share/doc", package, "copyright")).is_file():
            shutil.copyfile(licence, site / "licences" / f"{package}.txt")
    return find_errors(site)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("site", type=Path, help="the folder to make; an earlier site there is replaced")
    site = parser.parse_args().site.resolve()
    if site.exists() and not (site / "searchindex.js").is_file():
        sys.exit(f"{site} exists and is not a built manual; remove it, or give another folder")
    site.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=site.parent, prefix=".manual-") as folder:
        scratch = Path(folder)
        if errors := build(HERE.parents[1], scratch):
            sys.exit("\n".join([*errors, "The manual was not built."]))
        if site.exists():
            site.rename(scratch / "old")
        (scratch / "site").rename(site)
    print(f"The manual is at {(site / 'index.html').as_uri()}")


if __name__ == "__main__":
    main()
