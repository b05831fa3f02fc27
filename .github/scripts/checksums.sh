#!/usr/bin/env bash
# Usage: checksums.sh DIR
# Writes DIR/checksums.txt: a line for each archive, and one for their source.
# shellcheck source-path=SCRIPTDIR
. "$(dirname "${BASH_SOURCE[0]}")/common.sh"

source=$(source_digest)
cd "$1"
{
  "${sha256[@]}" zeroproof_*.tar.gz
  echo "$source  source"
} >checksums.txt
