"""The `foghill` command. Each command imports what it needs when it runs, to start quickly."""

import atexit
import gc
import os
import signal
import sys
from functools import partial
from pathlib import Path

import click

from builder.faults import CourseError, MachineError
from builder.locations import SHIPPED_COURSE, STARTER_COURSE


def _default_course() -> Path:
    here = Path.cwd()
    for folder in (here, *here.parents):
        if any(folder.glob("[cC]ourse.y*ml")):
            return folder
    if any(here.glob("[0-9]*.md")) or any(here.glob("*.ipynb")):  # a course with no course.yml
        return here
    click.echo("There is no course.yml here, so this is the course that Foghill ships with.", err=True)
    return SHIPPED_COURSE


course_argument = click.argument(
    "course",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    default=_default_course,
    required=False,
)
output_option = partial(click.option, "-o", "--output", type=click.Path(path_type=Path))


@click.group(context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="foghill")
def foghill() -> None:
    """Build Markdown lessons and notebooks into a site where Python runs in the reader's browser.

    COURSE is a folder. Without it, Foghill takes the course that the current folder is in, and otherwise
    the course that it ships with.
    """


@foghill.command()
@course_argument
@output_option(metavar="DIR", default="_site", show_default=True)
def build(course: Path, output: Path) -> None:
    """Build the site into a folder."""
    from builder.build import build_site
    from builder.pool import made_side_by_side
    from builder.targets.folder import write_folder
    from builder.targets.website import website_files

    site = build_site(course)
    write_folder(made_side_by_side(website_files(site)), output)
    click.echo(f"Built {_count(len(site.lessons), 'lesson')}. Open {output / 'index.html'}")
    _name_data_files(site.published_data)


@foghill.command()
@course_argument
@click.option("--port", type=click.IntRange(0, 65535), default=8000, show_default=True, metavar="N")
def serve(course: Path, port: int) -> None:
    """Show the course on this machine, and update it as you save."""
    from builder.preview import watch

    watch.serve(course, port)


@foghill.command("zip")
@course_argument
@output_option(metavar="FILE", help="[default: the course's name, as in my-course.zip]")
def offline_zip(course: Path, output: Path | None) -> None:
    """Make a zip that works with no server and no network."""
    from builder.build import build_site
    from builder.targets.archive import write_zip
    from builder.targets.offline import offline_files, zip_name

    site = build_site(course)
    output = output or Path(zip_name(site))
    write_zip(offline_files(site), output)
    click.echo(f"Wrote {_with_size(output)}. Extract it, then open index.html.")
    _name_data_files(site.published_data)


@foghill.command()
@course_argument
@output_option(metavar="FILE", help="[default: the course's name, as in my-course-scorm-1.2.zip]")
@click.option("--scorm", "version", type=click.Choice(["1.2", "2004"]), default="1.2", show_default=True)
@click.option("--lesson", "slug", metavar="SLUG", help="Package this lesson alone.")
def scorm(course: Path, output: Path | None, version: str, slug: str | None) -> None:
    """Package the course for an LMS, so that results reach its gradebook."""
    from builder.build import build_site
    from builder.targets.scorm import package_name, write_scorm

    site = build_site(course, packaged=True)
    lessons = {lesson.slug: lesson for lesson in site.lessons}
    if not lessons:
        raise MachineError("The course has no numbered lesson, so an LMS would have nothing to grade.")
    if slug is not None and slug not in lessons:
        problem = f'There is no lesson "{slug}". The lessons are:'
        raise click.BadParameter("\n  ".join([problem, *lessons]), param_hint="--lesson")
    only = lessons[slug] if slug else None
    output = output or Path(package_name(site, version, only))
    packaged = write_scorm(site, output, version, only)
    click.echo(f"Wrote {_with_size(output)}. Upload it to your LMS as it is.")
    _name_data_files(packaged.published_data)


@foghill.command()
@click.argument(
    "paths", metavar="PATH...", nargs=-1, required=True, type=click.Path(exists=True, path_type=Path)
)
@click.option(
    "--course",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    metavar="COURSE",
    help="The course's folder, for marks and for the wording of questions and mistakes.",
)
@output_option(metavar="DIR", default="_report", show_default=True)
def report(paths: tuple[Path, ...], course: Path | None, output: Path) -> None:
    """Report what a class got wrong, from the files that its learners exported.

    Each PATH is such a file, a folder of them, or an LMS's zip of all submissions.
    """
    from builder.report.command import report_on

    made = report_on(paths, course, output)
    for reason in made.left_out:
        click.echo(f"Not counted: {reason}", err=True)
    if not course:
        click.echo("Without --course there are no marks, and questions and mistakes lack their wording.")
    click.echo(f"Reported on {_count(made.learners, 'learner')}. Open {output / 'report.html'}")


@foghill.command()
@course_argument
def check(course: Path) -> None:
    """Report every fault in the course, and write nothing."""
    from builder.build import build_site

    click.echo(f"No faults in {_count(len(build_site(course).lessons), 'lesson')}.")


@foghill.command()
@click.argument("folder", metavar="DIR", type=click.Path(path_type=Path))
@click.option("--from", "model", type=click.Choice(["how-models-learn"]), help="Copy this course, to adapt.")
def new(folder: Path, model: str | None) -> None:
    """Start a course in a new or empty folder."""
    from builder.new import start_course

    start_course(folder, SHIPPED_COURSE if model else STARTER_COURSE)
    place = f'"{folder}"' if " " in str(folder) else folder
    click.echo(f"Started a course in {folder}. To see it as you edit it:\n\n  cd {place}\n  foghill serve")


def _name_data_files(names: list[str]) -> None:
    if names:
        click.echo(f"Data files published: {', '.join(names)}")


def _with_size(path: Path) -> str:
    return f"{path} ({path.stat().st_size / 1e6:.1f} MB)"


def _count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def main() -> None:
    # Leaving by an exception stops the child processes and clears away half-written files.
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(1))
    # Start-up makes few cycles, and searching for them would take a tenth of a small build's time.
    gc.set_threshold(100_000)
    try:
        foghill(prog_name="foghill")
    except CourseError as error:
        sys.exit(f"{error}\n\n{_count(len(error.faults), 'fault')} to fix.")
    except MachineError as error:
        sys.exit(str(error))
    except OSError as error:
        sys.exit(f"{error.filename or 'Foghill'}: {error.strerror or error}.")
    except SystemExit as ending:
        if not ending.code:
            atexit._run_exitfuncs()  # on macOS, multiprocessing has a temporary folder to delete
            os._exit(0)  # all is written and closed, so there is no need to free each object in turn
        raise
