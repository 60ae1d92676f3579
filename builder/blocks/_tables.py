"""What the blocks that offer the reader a table share."""

from builder.evaluate.runner import Runner
from builder.read.files import RefusedFileError, locate


def table_text(path: str, line: int, runner: Runner) -> str | None:
    """None once its fault is recorded."""
    try:
        return locate(runner.folder, path).read_text(encoding="utf-8")
    except RefusedFileError as refusal:
        runner.fault(line, *refusal.args)
    except UnicodeDecodeError:
        runner.fault(line, f'"{path}" is not UTF-8.', 'In Excel, save it as "CSV UTF-8".')
    return None
