# shellcheck shell=bash
# Sourced by the scripts here, with their arguments. The first is a directory outside the project,
# which keeps what is fetched and built. MPIREF names a binary to use instead of a release build.

if (($# < 1)); then
    echo "usage: $0 DIRECTORY [PATTERN]" >&2
    exit 2
fi
work=$(realpath -m "$1")
mpiref=${MPIREF:+$(realpath "$MPIREF")}
# shellcheck source=scripts/setup.sh
source "$(dirname "${BASH_SOURCE[0]}")/../setup.sh"
[[ $mpiref ]] || build release
mpiref=$(realpath "$mpiref")
# shellcheck disable=SC2034 # The scripts use it.
here=$PWD/scripts/outside
mkdir -p "$work"
prefix=$work/reference
"$mpiref" libs add reference --prefix "$prefix" >/dev/null

# debian_source PACKAGE: unpacks a source package into $work/PACKAGE, from the system's own mirrors.
debian_source() {
    [[ ! -d $work/$1 ]] || return 0
    need dpkg-source dpkg-dev
    local apt=$work/apt
    mkdir -p "$apt/lists/partial" "$apt/cache" "$apt/parts" "$apt/$1"
    sed 's/^Types:.*/Types: deb-src/' /etc/apt/sources.list.d/debian.sources >"$apt/parts/debian.sources" 2>/dev/null || true
    sed -n 's/^deb /deb-src /p' /etc/apt/sources.list >"$apt/sources.list" 2>/dev/null || true
    local options=(-qq -o "Dir::Etc::SourceList=$apt/sources.list" -o "Dir::Etc::SourceParts=$apt/parts"
        -o "Dir::State::Lists=$apt/lists" -o "Dir::Cache=$apt/cache")
    say "Fetching the source of $1"
    apt-get "${options[@]}" update
    (cd "$apt/$1" && apt-get "${options[@]}" source "$1" >/dev/null)
    mv "$apt/$1/$1"-*/ "$work/$1"
}
