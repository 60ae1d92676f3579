import numpy as np
import pytest


@pytest.fixture
def as_in_a_worker(tmp_path, monkeypatch):
    """A folder of its own, and no lasting change to this process's settings."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("MPLBACKEND", "")
    with np.printoptions():
        yield
