#!/bin/bash
# Stands in for a bubblewrap that does not do as it is told. The test fills in the capitalised words.
args=()
for arg in "$@"; do
  args+=("$arg")
  [ "$arg" = --clearenv ] && args+=(FAULT)
done
exec REAL "${args[@]}"
