# shellcheck shell=bash
# Sourced after setup.sh: the recorded findings, and what a run says of one.

top=reports/findings
findings=("$top"/*/)
findings=("${findings[@]%/}")
findings=("${findings[@]##*/}")

field() { sed -n "s/^$2 = \"\(.*\)\"$/\1/p" "$top/$1/finding.toml"; }
status() { field "$1" status | grep . || echo fault; }

# options_for SETTING: the options of `mpiref run` for it, one to a line. Of several values it takes the first.
options_for() {
    local variables variable
    read -ra variables <<<"$1"
    for variable in "${variables[@]}"; do
        echo "--env=${variable%%|*}"
    done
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
