"""Copies the installed package to the folder that is its argument."""

import shutil
import sys
from importlib import import_module

# The current folder comes last, since it may have a file of the same name.
sys.path.sort(key=lambda folder: not folder)
source, caches = import_module("plywise").__path__[0], shutil.ignore_patterns("__pycache__")
shutil.copytree(source, sys.argv[1], ignore=caches, dirs_exist_ok=True)
