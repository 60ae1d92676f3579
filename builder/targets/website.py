"""The site as a web host gets it: the pages, and what only makes sense at an address."""

import json
from collections.abc import Iterable
from functools import cache, partial

from builder.assets import data_script
from builder.locations import TEMPLATE
from builder.targets.archive import zip_bytes
from builder.targets.licences import licence_files
from builder.targets.offline import offline_files, zip_name
from builder.targets.teachers import teachers_files, teachers_path
from builder.write.report_parts import styles
from builder.write.site import FileContent, Site


def website_files(site: Site) -> dict[str, FileContent]:
    """Whatever takes time is made only when it is read, so `serve` does not make it at each save."""
    if site.course.settings.offline_download:  # whose zip wants each page again
        site.files = {name: cache(each) if callable(each) else each for name, each in site.files.items()}
    files = {
        **site.files,
        **licence_files(site),
        **teachers_files(site, hosted=True),
        "404.html": partial(_not_found_page, site),
        "embed.js": TEMPLATE / "host" / "embed.js",
        "published.js": partial(_asset_list, site.files),
        ".nojekyll": b"",
    }
    if site.course.settings.url:
        files["sitemap.xml"] = partial(site.render, "sitemap.xml")
    if download := zip_name(site) if site.course.settings.offline_download else "":
        files[download] = lambda: zip_bytes(offline_files(site))
    files["index.html"] = partial(site.series_page, download=download, teachers=teachers_path(site))
    return files


def _not_found_page(site: Site) -> bytes:
    """A host serves it at any depth, so it carries its styles with it."""
    accent = site.accent.css.decode() if site.course.settings.accent else ""
    return site.render("404.html", styles=styles("tokens", "base", "controls", "layout", "opening") + accent)


def _asset_list(names: Iterable[str]) -> bytes:
    """By this, a page that misses a file tells a redeploy from a bad connection."""
    return data_script("assets", json.dumps(sorted(name for name in names if name.startswith("assets/"))))
