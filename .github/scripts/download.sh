#!/usr/bin/env bash
# Fetches the released binary that was built from this very source, if there is
# one, and sets the step's outputs: binary, cache-key and ready.
# shellcheck source-path=SCRIPTDIR
. "$(dirname "${BASH_SOURCE[0]}")/common.sh"

source=$(source_digest)
dir=$RUNNER_TEMP/zeroproof/bin-${source:0:16}
# A build is linked to the C library of the system that made it.
system=$({ cat /etc/os-release 2>/dev/null || uname -r; } | digest)
mkdir -p "$dir"
cd "$dir"

# No token is sent: an asset is served by another host.
fetch() {
  curl --fail --silent --show-error --location --retry 3 --connect-timeout 20 --max-time 300 --output "$1" \
    "$GITHUB_SERVER_URL/$RELEASE_REPOSITORY/releases/download/v$version/$1"
}

listed_digest() {
  awk -v name="$1" '$2 == name { print $1 }' checksums.txt
}

if [ -x "$executable" ]; then
  echo "Using the binary that an earlier step installed."
elif [ -z "${RELEASE_REPOSITORY:-}" ]; then
  echo "A local action has no release, so its source is built."
elif ! fetch checksums.txt; then
  echo "Release v$version of $RELEASE_REPOSITORY cannot be read, so its source is built."
elif [ "$(listed_digest source)" != "$source" ]; then
  echo "This commit differs from release v$version, so its source is built."
elif [ -z "$(listed_digest "$archive")" ] || ! fetch "$archive"; then
  echo "Release v$version gave no $archive, so its source is built."
elif [ "$(digest <"$archive")" != "$(listed_digest "$archive")" ]; then
  fail "$archive does not match its checksum and was not run. Rerun the job; if it persists, tell the maintainers of $RELEASE_REPOSITORY."
else
  tar -xzf "$archive" "$executable"
  echo "Downloaded and verified $archive."
fi

{
  echo "binary=$dir/$executable"
  echo "cache-key=zeroproof-$os-$arch-${system:0:8}-$source"
  if [ -x "$executable" ]; then echo ready=true; fi
} >>"$GITHUB_OUTPUT"
