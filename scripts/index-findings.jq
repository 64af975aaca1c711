# The index of the findings, as Markdown, from the lines of every finding.toml.
# $openmpi and $mpich are the newest releases.

# Reading as much of TOML as the findings use.

def field($key): (capture("\n\($key) = (?<value>\".*\")\n").value | fromjson) // null;
def quoted: [scan("\"([^\"]*)\"")[0]];
def finding($name): {
    $name,
    title: field("title"),
    status: (field("status") // "fault"),
    reading: field("reading"),
    harm: field("harm"),
    likelihood: field("likelihood"),
    setting: field("setting"),
    bindings: ((capture("\nbindings = \\[(?<list>[^\\]]*)").list | quoted) // []),
    has_threads: test("\nthreads = "),
    cause: (field("joined") // $name),
    upstream: ((capture("\nupstream = \\[(?<list>[^\\]]*)").list | quoted) // []),
    mistakes: [scan("\n\\[\\[mistake\\]\\](\n(?:.+\n)*)")[0]
        | {library: field("library"), source: field("source"), proved: test("\nproved = true")}],
    main: [scan("\n(\\w+) = { commit = \"(\\w+)\".* result = \"([a-z-]+)\" }")
        | {family: .[0], commit: .[1], result: .[2]}],
    affected: [capture("\n\\[affected\\]\n(?<table>(.+\n)*)").table | splits("\n") | select(. != "")
        | split(" = ") | {family: (.[0] | gsub("\""; "")), release: (.[1] | quoted[])}]
};
def findings:
    reduce inputs as $line ({}; .[input_filename | split("/")[-2]] |= (. // "\n") + $line + "\n")
    | to_entries | map(.key as $name | .value | finding($name));

# Counting and ranking.

def affects($family; $release): any(.affected[]; .family == $family and (.release | split("..")[-1]) == $release);
def is_current_by_default: affects("openmpi"; $openmpi) or affects("mpich"; $mpich);
def is_current: is_current_by_default or affects("openmpi+romio"; $openmpi);
def is_ordinary: is_current_by_default and .setting == null and .likelihood == "ordinary";
def is_on_main($family): any(.main[]; .family == $family and .result == "affected");
def causes(wanted): map(select(wanted).cause) | unique | length;
def rank: [
    {"wrong-data": 0, hang: 1, crash: 2, error: 3}[.harm],
    {ordinary: 0, unusual: 1, exotic: 2}[.likelihood],
    .setting != null,
    .name
];

# Cells, from the findings of one cause. The one that stands for it comes first.

def link: "[\(.title | sub("^(Disputed|Withdrawn): "; "") | gsub("(?<mark>[][|*<`])"; "\\\(.mark)"))](\(.name))";
def names: (.[0] | link) + (.[1:] | map("[\(.name)](\(.name))") | if . == [] then "" else "<br>Joined: " + join(", ") end);
def releases:
    (map(.affected[]) | group_by(.family)
        | map("\(.[0].family) \(map(.release) | unique | sort_by([scan("[0-9]+") | tonumber]) | join(", "))") | join("; "))
    + if all(.setting != null) then ", with a setting" else "" end
    + if all(.bindings != []) then ", from \(map(.bindings[]) | unique | map("`\(.)`") | join(" or "))" else "" end
    + if all(.has_threads) then ", with threads" else "" end;
def main: [map(.main[]) | group_by(.family)[] | .[0].family as $family | map(.result)
    | "\($family) \(if index("affected") then "**has it**" elif index("fails-otherwise") then "fails otherwise" else "passes" end)"]
    | join("; ");
def sources: [map(.mistakes[]) | group_by(.source)[]
    | "\(.[0].library) `\(.[0].source | split("/")[-1])`\(if any(.proved) then "" else " (only read)" end)"] | join("<br>");
def threads: [map(.upstream[]) | unique[] | split("/") as $parts | "[\($parts[4])#\($parts[6])](\(.))"] | join(", ");
def rows(cells): group_by(.cause) | map(sort_by(.name != .cause, .name)) | sort_by(.[0] | rank)[]
    | "| \([cells] | join(" | ")) |";

findings
| map(select(.status == "fault")) as $faults
| map(select(.status == "disputed")) as $disputed
| map(select(.status == "withdrawn")) as $withdrawn
| "## Index",
"",
"| What | Number |",
"|---|--:|",
"| Faults | \($faults | length) |",
"| Their distinct causes | \($faults | causes(true)) |",
"| Causes in Open MPI \($openmpi) or MPICH \($mpich) | \($faults | causes(is_current)) |",
"| Of those, the ones that an ordinary program can meet there with default settings | \($faults | causes(is_ordinary)) |",
($faults | map(.main[] | {family, commit}) | unique[] | . as {$family, $commit}
    | "| Causes that the main branch of \($family) has at \($commit) | \($faults | causes(is_on_main($family))) |"),
"| Causes traced to the source | \($faults | causes(.mistakes != [])) |",
"| Of those, the ones that were proved by a change | \($faults | causes(any(.mistakes[]; .proved))) |",
"| Disputed findings | \($disputed | length) |",
"| Withdrawn findings | \($withdrawn | length) |",
"| Faults and disputed findings for which no thread was found | \($faults + $disputed | map(select(.upstream == [])) | length) |",
"",
"### Faults",
"",
"One row for each cause, worst first: by harm, then by likelihood, then defaults before settings.",
"The other columns are those of all its findings, and `finding.toml` has the whole path of a source.",
"",
"| Cause | Harm | Likelihood | Releases | Main branch | Source | Threads |",
"|---|---|---|---|---|---|---|",
($faults | rows(names, .[0].harm, .[0].likelihood, releases, main, sources, threads)),
"",
"### Disputed",
"",
"| Cause | Allowed under | Harm | Likelihood | Releases | Main branch | Threads |",
"|---|---|---|---|---|---|---|",
($disputed | rows(names, "`\(.[0].reading)`", .[0].harm, .[0].likelihood, releases, main, threads)),
"",
"### Withdrawn",
"",
($withdrawn | sort_by(.name)[] | "- \(link)")
