# What the Action's installer and the release share. It runs under macOS's bash 3.2 too.
# shellcheck shell=bash disable=SC2034
set -euo pipefail

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
version=$(tr -d '[:space:]' <"$root/VERSION")

executable=zeroproof
case $(uname -s) in
  Darwin) os=darwin ;;
  MINGW* | MSYS* | CYGWIN*) os=windows executable=zeroproof.exe ;;
  *) os=$(uname -s | tr '[:upper:]' '[:lower:]') ;;
esac
case $(uname -m) in
  x86_64) arch=amd64 ;;
  aarch64) arch=arm64 ;;
  *) arch=$(uname -m) ;;
esac
archive=zeroproof_${version}_${os}_${arch}.tar.gz

# --text, because Git for Windows would otherwise mark each name with a star.
if [ "$os" = darwin ]; then sha256=(shasum -a 256); else sha256=(sha256sum --text); fi

fail() {
  echo "::error title=zeroproof::$*"
  exit 2
}

# Prints the SHA-256 of standard input.
digest() {
  "${sha256[@]}" | cut -d ' ' -f 1
}

# Prints a digest of all that goes into the binary. It tells a release's own
# commit from a later one that still has the same VERSION.
source_digest() (
  cd "$root"
  find VERSION go.mod go.sum cmd internal -name testdata -prune -o -type f ! -name '*_test.go' -print0 |
    LC_ALL=C sort -z | xargs -0 "${sha256[@]}" | digest
)
