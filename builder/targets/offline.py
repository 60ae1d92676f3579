"""The offline zip: the site in one folder, with its licences and a note on how to open it."""

from functools import partial

from builder.read.words import say
from builder.targets.licences import licence_files
from builder.targets.teachers import teachers_files, teachers_path
from builder.write.site import FileContent, Site


def zip_name(site: Site) -> str:
    return f"{site.course.settings.id}.zip"


def offline_files(site: Site) -> dict[str, FileContent]:
    settings = site.course.settings
    note = f"{settings.title}\n\n{say(site.course.words, 'offline_readme')}\n"
    files = {
        **site.files,
        **licence_files(site),
        **teachers_files(site, hosted=False),
        "index.html": partial(site.series_page, teachers=teachers_path(site)),
        "README.txt": note.encode(),
    }
    return {f"{settings.id}/{name}": content for name, content in files.items()}
