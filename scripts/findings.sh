# shellcheck shell=bash
# Sourced after setup.sh: the recorded findings, and what a run says of one.

top=reports/findings
findings=("$top"/*/)
findings=("${findings[@]%/}")
findings=("${findings[@]##*/}")

field() { sed -n "s/^$2 = \"\(.*\)\"$/\1/p" "$top/$1/finding.toml"; }
status() { field "$1" status | grep . || echo fault; }

# conditions FINDING: its setting, its first binding and its threads, as words that start with a space.
conditions() {
    printf ' %s' "$(field "$1" setting)"
    sed -n -e 's/^bindings = \["\([^"]*\)".*/ --binding=\1/p' -e 's/^threads = / --threads=/p' \
        "$top/$1/finding.toml" | tr -d '\n'
}

# options_for CONDITIONS RELEASE: the options of `mpiref run`, one to a line. Of several values of a
# variable it takes the first.
options_for() {
    local words word
    read -ra words <<<"$1"
    for word in "${words[@]}"; do
        [[ $word == --* ]] || word=--env=${word%%|*}
        echo "$word"
    done
    # A race between threads shows in few tries.
    [[ $1 == *--threads* ]] && echo --repeat=25 || echo --repeat=4
    [[ $1 == *--binding=mpi* ]] || return 0
    need gfortran gfortran
    # conda-forge's MPICH 5 has modules that only gfortran 15 and later read.
    if [[ $2 == mpich-5* && ! ${MPICH_FC:-} ]] && (($(gfortran -dumpversion | cut -d. -f1) < 15)); then
        local prefix=${CARGO_TARGET_DIR:-$PWD/target}/gfortran
        [[ -d $prefix ]] || micromamba create --yes --quiet --override-channels --channel conda-forge \
            --prefix "$prefix" "gfortran_impl_linux-64=15" >&2
        echo "--env=MPICH_FC=$prefix/bin/x86_64-conda-linux-gnu-gfortran"
    fi
}

# sightings FINDING RUN_FILE...
# What each release did with a finding's scenario, unless it passed. `symptom` is the procedure at
# fault, the kind of failure, and then the call and signal of a crash or the value that was wrong.
sightings() {
    jq --slurp --arg file "$top/$1/scenario.mpi@" --arg status "$(status "$1")" \
        --argjson wanted "$(sed -n 's/^symptoms = //p' "$top/$1/finding.toml" | grep . || echo '[]')" '
        def detail: if .verdict == "crash" or .verdict == "hang" or .failure.actual == null
            then "in \(.failure.call // "" | split("(")[0] // "no call") \(.failure.message | [scan("SIG[A-Z]+")][0] // "without a signal")"
            else .failure.actual end;
        [.[].libraries[] | .library as $library
        | .results | to_entries[] | select(.key | startswith($file)).value
        | (.verdict | IN("fail", "crash", "hang")) as $fails
        | select($fails or .verdict == "disputed" and $status == "disputed")
        | "\(.failure.procedure) \(.failure.cause | split("/")[-1]) \(detail)" as $symptom
        | $library + {reproducer, $symptom,
            shows: ($fails == ($status == "fault") and any($wanted[]; . as $start | $symptom | startswith($start)))}]
        ' "${@:2}"
}
