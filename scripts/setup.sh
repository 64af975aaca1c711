# shellcheck shell=bash
# Sourced by the other scripts: installs what is missing, and says so.

cd "$(dirname "${BASH_SOURCE[0]}")/.." || exit 2

say() { printf '\n== %s\n' "$*" >&2; }
have() { command -v "$1" >/dev/null; }
fail() {
    echo "error: $*" >&2
    exit 2
}

# Whether Debian's packages can be installed without asking for a password.
can_apt() {
    have apt-get && { [[ $EUID == 0 ]] || sudo -n true 2>/dev/null; }
}

apt_install() {
    local run=(env DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=300)
    [[ $EUID == 0 ]] || run=(sudo -n "${run[@]}")
    say "Installing with apt-get: $*"
    "${run[@]}" update
    "${run[@]}" install -y --no-install-recommends "$@" >/dev/null
}

# need COMMAND PACKAGE [COMMAND PACKAGE]...
need() {
    local missing=()
    while (($#)); do
        have "$1" || missing+=("$2")
        shift 2
    done
    ((${#missing[@]})) || return 0
    can_apt || fail "please install: ${missing[*]}"
    apt_install "${missing[@]}"
}

# build PROFILE [ARGUMENT]...: leaves the binary's path in $mpiref.
build() {
    have cargo || PATH=$HOME/.cargo/bin:$PATH
    have cargo || fail "please install Rust 1.88 or later; see https://rustup.rs"
    need cc build-essential make make
    say "Building mpiref"
    cargo build --locked --profile "$1" --workspace "${@:2}"
    mpiref=${CARGO_TARGET_DIR:-target}/${1/dev/debug}/mpiref
}

# Makes `--mpi openmpi` and `--mpi mpich` work: Debian's packages, or else the same releases
# from conda-forge, which needs no root. Call `build` first.
need_libraries() {
    local found packages=() releases=()
    found=$("$mpiref" libs 2>/dev/null | grep -v ' unusable ' || true)
    if ! grep -Eq '^openmpi[ -]' <<<"$found"; then
        packages+=(openmpi-bin libopenmpi-dev)
        releases+=(openmpi=4.1.4)
    fi
    if ! grep -Eq '^mpich[ -]' <<<"$found"; then
        packages+=(mpich libmpich-dev)
        releases+=(mpich=4.0.2)
    fi
    ((${#packages[@]})) || return 0
    if can_apt; then
        apt_install "${packages[@]}"
    else
        say "Installing from conda-forge: ${releases[*]}"
        "$mpiref" libs add "${releases[@]}"
    fi
}
