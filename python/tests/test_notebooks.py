from pathlib import Path

import nbclient
import nbformat
import pytest

FOLDER = Path(__file__).parents[1] / "notebooks"


@pytest.mark.parametrize("name", ["muehle.ipynb", "alphabeta.ipynb"])
def test_a_notebook_is_stored_without_outputs_and_runs(name):
    notebook = nbformat.read(FOLDER / name, as_version=4)
    assert not any(cell.get("outputs") for cell in notebook.cells)
    nbclient.NotebookClient(notebook, timeout=300, startup_timeout=300).execute()
    assert any(cell.get("outputs") for cell in notebook.cells)
