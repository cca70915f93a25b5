"""The program under test: the one that PLYWISE names, or else the debug build."""

import os
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BINARY = Path(os.environ.get("PLYWISE", ROOT / "target/debug/plywise")).resolve()
