"""The licences that travel with a site, however it is delivered."""

from builder.locations import LICENCE
from builder.write.site import FileContent, Site

_COURSE_LICENCE = ("license", "licence", "license.txt", "licence.txt", "license.md", "licence.md")


def licence_files(site: Site) -> dict[str, FileContent]:
    """Of everything bundled, of Foghill, and of the course if it has a file for that."""
    texts = {**site.runtime.licences, "foghill": LICENCE}
    for path in sorted(site.course.folder.iterdir()):
        if path.name.lower() in _COURSE_LICENCE and path.is_file() and not path.is_symlink():
            texts["course"] = path
    return {f"licences/{name}.txt": path for name, path in texts.items()}
