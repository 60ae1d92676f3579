"""A SCORM package: the site, a launch page that talks to the LMS, and a manifest."""

import contextlib
import hashlib
import json
import re
from collections.abc import Iterable, Mapping
from pathlib import Path

from builder.collect.lesson import Lesson
from builder.faults import MachineError
from builder.read.course import SERIES_SLUG
from builder.targets.archive import write_zip
from builder.targets.licences import licence_files
from builder.targets.packaged_site import packaged_site
from builder.write.body import disguised
from builder.write.site import FileContent, Site, read

# No lesson's slug has a dot, so none can take this name.
LAUNCH_PAGE = "scorm.launch.html"
SUSPEND_DATA_LENGTH = {"1.2": 4096, "2004": 64_000}

# These three match scripts/scorm/suspend-data.js and scripts/progress/tasks.js.
_RESULT_LENGTH = 8
_OVERHEAD = 96
_READING = "(end)"

_TITLE_LENGTH = 200
_NOT_IN_XML = re.compile("[\x00-\x1f\ud800-\udfff\ufffe\uffff]")


class TooManyTasksError(MachineError):
    """This version of SCORM has no room for their results."""


def package_name(site: Site, version: str, only: Lesson | None) -> str:
    return "-".join(
        filter(None, [site.course.settings.id, only.slug if only else "", f"scorm-{version}.zip"])
    )


def write_scorm(whole: Site, path: Path, version: str, only: Lesson | None = None) -> Site:
    """Packages the course, or `only` one of its lessons, and gives the site that is in the package."""
    site = packaged_site(whole, only)
    files = {**site.files, **licence_files(site)}
    write_zip(files | _launch_files(site, files, version, only), path)
    return site


def package_recipe(whole: Site, only: Lesson | None) -> bytes:
    """For the teachers' page: the package's own texts, and where the site has each of its other files."""
    site = packaged_site(whole, only)
    licences = licence_files(site)
    files = {**site.files, **licences}
    # An asset's name holds a hash of its content.
    hosted = [*licences, *(path for path in whole.files if path.startswith("assets/"))]
    shared = {disguised(path): path for path in hosted if disguised(path) in files}
    versions: dict[str, object] = {}
    for version in SUSPEND_DATA_LENGTH:
        with contextlib.suppress(TooManyTasksError):
            versions[version] = _as_text(_launch_files(site, files, version, only))
    texts = _as_text({name: content for name, content in files.items() if name not in shared})
    return json.dumps({"shared": shared, "texts": texts, "versions": versions}, ensure_ascii=False).encode()


def _as_text(files: Mapping[str, FileContent]) -> dict[str, str]:
    return {name: read(content).decode() for name, content in files.items()}


def _launch_files(
    site: Site, others: Iterable[str], version: str, only: Lesson | None
) -> dict[str, FileContent]:
    """The launch page and the manifest, which are all that differs between the versions."""
    title = only.settings.title if only else site.course.settings.title
    first = site.lessons[0].slug if len(site.lessons) == 1 else SERIES_SLUG
    package = {
        "version": version,
        "room": SUSPEND_DATA_LENGTH[version],
        "tasks": _tasks(site, version),
        "slugs": [first, SERIES_SLUG, *(page.slug for page in site.pages)],
    }
    launch = site.render("scorm/launch.html", title=title, package=package)
    manifest = site.render(
        "scorm/imsmanifest.xml",
        version=version,
        # An LMS that is given a newer package keeps the learners' records only if this stays the same.
        identifier=f"foghill-{_code(site.course.settings.id + ('/' + only.slug if only else ''))}",
        title=_NOT_IN_XML.sub(" ", title)[:_TITLE_LENGTH],
        launch=LAUNCH_PAGE,
        files=sorted([*others, LAUNCH_PAGE]),
    )
    return {LAUNCH_PAGE: launch, "imsmanifest.xml": manifest}


def _tasks(site: Site, version: str) -> dict[str, dict[str, str]]:
    """For each thing that is graded: its code in the saved data, and its id in the teacher's report."""
    keys = [f"{lesson.slug}/{question.id}" for lesson in site.lessons for question in lesson.questions]
    keys = keys or [f"{lesson.slug}/{_READING}" for lesson in site.lessons]
    limit = (SUSPEND_DATA_LENGTH[version] - _OVERHEAD) // _RESULT_LENGTH
    if len(keys) > limit:
        other = (
            " In a new activity, you can also use --scorm 2004. Do not replace a 1.2 package with it: "
            "learners would lose their work."
        )
        raise TooManyTasksError(
            f"This package has {len(keys):,} things to grade, and SCORM {version} has room for the results "
            f"of {limit:,}. Package one lesson at a time with --lesson.{other if version == '1.2' else ''}"
        )
    by_code: dict[str, str] = {}
    for key in keys:
        if (other := by_code.setdefault(_code(key), key)) != key:
            raise MachineError(f'An LMS could not tell "{key}" from "{other}". Rename the newer one.')
    return {key: {"code": code, "id": _interaction_id(key)} for code, key in by_code.items()}


def _code(name: str) -> str:
    """Six characters that come from the name alone."""
    digest = hashlib.sha256(name.encode()).digest()
    return "".join("0123456789abcdefghijklmnopqrstuvwxyz"[byte % 36] for byte in digest[:6])


def _interaction_id(key: str) -> str:
    """As in gradient_descent.one_step. Moodle takes only ASCII letters, digits, underscores and dots."""
    readable = re.sub(r"[^A-Za-z0-9.]", "_", key.replace("/", "."))
    return (
        readable if re.fullmatch(r"[A-Za-z][A-Za-z0-9/-]{,200}", key) else f"q_{readable[:200]}_{_code(key)}"
    )
