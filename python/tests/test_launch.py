"""The launcher of students' files, in a Python that has imported nothing yet."""

import subprocess
import sys
from pathlib import Path

LAUNCH = Path(__file__).parents[2] / "app/src/process/launch.py"


def test_a_script_in_a_package_runs_without_site(folder):
    folder.write("hw/bot.py", "import json\nfrom .util import ONE\nprint(json.dumps(ONE))")
    folder.write("hw/util.py", "ONE = 1")
    words = [sys.executable, "-S", "-c", LAUNCH.read_text("utf-8"), "script", "hw/bot.py"]
    assert subprocess.check_output(words, text=True) == "1\n"
