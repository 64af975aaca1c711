# shellcheck shell=bash
# Sourced after setup.sh: the releases of the published matrix, and how to install them.

releases=(
    openmpi-3.1.4 openmpi-4.0.1 openmpi openmpi+romio openmpi-5.0.0 openmpi-5.0.11 openmpi-5.0.11+romio
    mpich-3.3.2 mpich mpich-4.1.2 mpich-4.3.2 mpich-5.0.2 mvapich-4.1 intelmpi-2021
)

# need_release NAME: installs one of them, unless it is Debian's.
need_release() {
    local home=${MPIREF_HOME:-${XDG_DATA_HOME:-$HOME/.local/share}/mpiref}
    [[ $1 == *-* && ! -e $home/libs/$1/bin/mpicc ]] || return 0
    say "Installing $1"
    if [[ $1 == intelmpi-* ]]; then
        python3 -m venv "$home/libs/$1"
        "$home/libs/$1/bin/pip" install --quiet "impi-rt==${1#*-}.*" "impi-devel==${1#*-}.*"
    else
        "$mpiref" libs add "${1/-/=}"
    fi
}

# MPIREF names a binary to use instead of a release build.
need_releases() {
    local name
    mpiref=${MPIREF:-}
    [[ $mpiref ]] || build release
    need jq jq
    need_libraries
    for name in "${releases[@]%+romio}"; do
        need_release "$name"
    done
}

# run_once DIRECTORY NAME ARGUMENT...: `mpiref run`, unless an earlier call has finished it.
run_once() {
    [[ -e $1/run.json && $(jq .complete "$1/run.json") == true ]] && return
    say "$1"
    local options=(--out "$1" --mpi "$2" --timeout 3s)
    # On one host Open MPI chooses these anyway, after a second spent looking for networks.
    [[ $2 != openmpi* ]] || options+=(--env OMPI_MCA_pml=ob1 --env "OMPI_MCA_btl=self,vader")
    "$mpiref" run "${options[@]}" "${@:3}" | tail -n 2 || ((PIPESTATUS[0] == 1))
}
