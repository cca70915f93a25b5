#!/usr/bin/env bash
# Gradescope runs this once, as root. Add what your students may use, such as python3-numpy, or
# default-jdk-headless for Java.
set -euo pipefail
apt-get update
apt-get install --yes python3 python3-venv

cd /autograder/source
if [ ! -f plywise ]; then
    python3 -m venv --system-site-packages venv
    venv/bin/pip install plywise-*.whl
    ln -s venv/bin/plywise plywise
fi
chmod +x plywise
./plywise --version
