"""Builds a course, then builds it again at each save."""

import contextlib
import threading
import time
from collections.abc import Collection
from pathlib import Path

import click
import watchfiles

from builder.build import Builder
from builder.faults import CourseError, MachineError
from builder.preview.server import HOST, PreviewServer, listen
from builder.targets.website import website_files


def serve(folder: Path, port: int) -> None:
    folder = folder.resolve()
    # Counting from the clock lets a page that outlives this server see that the next one is newer.
    server = listen(port, first_version=time.time_ns() // 1_000_000)
    # An editor saves in several steps; a quiet 15 ms means that it has finished.
    saves = watchfiles.watch(
        folder, step=15, debounce=200, rust_timeout=100, yield_on_timeout=True, ignore_permission_denied=True
    )
    with (
        server,
        contextlib.closing(Builder(folder, drafts=True)) as builder,
        contextlib.suppress(KeyboardInterrupt),
    ):
        next(saves)  # watching starts here, so no save is missed during the first build
        _rebuild(builder, server, ())
        threading.Thread(target=server.serve_forever, daemon=True).start()
        if port not in (0, server.server_port):
            click.echo(f"Port {port} is busy.")
        click.echo(f"Serving at http://{HOST}:{server.server_port}/ (Ctrl+C stops)")
        for changes in saves:
            paths = (Path(path).relative_to(folder) for _, path in changes)
            saved = (path for path in paths if ".ipynb_checkpoints" not in path.parts)
            if changed := {path.as_posix() for path in saved if not path.name.startswith(".")}:
                try:
                    _rebuild(builder, server, changed)
                except (MachineError, OSError) as error:
                    _report(server, error)


def _rebuild(builder: Builder, server: PreviewServer, changed: Collection[str]) -> None:
    started = time.perf_counter()
    try:
        site = builder.build(changed)
    except CourseError as error:
        _report(server, error)
        return
    server.show(website_files(site))
    click.echo(f"Built in {time.perf_counter() - started:.2f} s.")
    for page in site.pages:
        if page.settings.draft and (not changed or page.file.name in changed):
            click.echo(f"Draft, shown only here: http://{HOST}:{server.server_port}/{page.path}")


def _report(server: PreviewServer, error: Exception) -> None:
    if str(error) != server.faults:
        click.echo(str(error), err=True)
    server.show_faults(str(error))
