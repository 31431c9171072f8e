#!/bin/sh
# Runs the driver in an empty folder, since a call may save a file. Usage: run.sh DRIVER SCRIPT...
set -eu
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
"$@"
