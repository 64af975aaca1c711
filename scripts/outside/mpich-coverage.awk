# The table of mpich-coverage. It reads mpich-unreachable.tsv, and then the list of all lines from
# each part, in a file named after that. The lines that mpiref has missed go to `unreached`.
#
# A line counts as one that can run unless nothing has reached it, and it either handles an error or
# lies in a file or function of that first list.

FILENAME == ARGV[1] {
    if (NF && !/^#/) left_out[$1]
    next
}

FNR == 1 {
    part = FILENAME
    sub(/.*\//, "", part)
    sub(/\.tsv$/, "", part)
    has_part[part]
}

{
    key = $1 SUBSEP $2
    if (!(key in name)) order[++lines] = key
    name[key] = $3
    if ($4 > 0) reached[part, key]
}

# Marks the lines of a file that handle errors: between the comments that MPICH has for that, from
# the label `fn_fail` on, in a block that only an error code leads to, and where one is made.
function read(file,    line, number, is_marked, has_failed, depth, opened, is_fatal) {
    split("", text)
    split("", handles_error)
    while ((getline line <file) > 0) {
        text[++number] = line
        if (line ~ /--BEGIN ERROR HANDLING--/) is_marked = 1
        if (line ~ /^ *fn_fail:/) has_failed = 1
        if (line ~ /^ *fn_exit:/) has_failed = 0
        is_fatal = line ~ FATAL || is_fatal && line ~ /^ *(break;|goto |return)/
        if (is_fatal && text[number - 1] ~ /^ *default:/) handles_error[number - 1] = 1
        handles_error[number] = is_marked || has_failed || depth > 0 || opened || is_fatal
        if (line ~ /--END ERROR HANDLING--/) is_marked = 0
        if (line ~ /^}/) has_failed = is_marked = depth = 0
        if (depth > 0 && line ~ /^ *} else/ && depth == 1) {
            depth = 0
        } else if (depth > 0) {
            depth += gsub(/{/, "{", line) - gsub(/}/, "}", line)
        }
        opened = 0
        if (!depth && line ~ FAILURE) {
            if (line ~ /{ *$/) depth = 1
            else if (line ~ /\) *$/) opened = 1
        }
    }
    close(file)
}

function is_left_out(file, function_name,    pattern) {
    for (pattern in left_out) if (file ":" function_name ~ pattern) return 1
    return 0
}

function add(row, area) {
    total[row, area]++
    total[row, "all"]++
}

function print_row(label, row, is_share,    column, area, line) {
    line = "| " label
    for (column = 1; column <= 4; column++) {
        area = areas[column]
        line = line " | " total[row, area] + 0
        if (is_share) line = line sprintf(" (%.1f%%)", 100 * total[row, area] / total["can", area])
    }
    print line " |"
}

END {
    FAILURE = "if \\((unlikely\\()?\\*?(mpi_errno[a-z_]*|error_code|errcode)( != MPI_SUCCESS)?\\)|if \\((err|ret|rc) (== -1|< 0)\\)"
    FATAL = "MPIR_Assert\\(0\\)|MPIR_Assert_error|MPI_Abort|MPIR_ERR_SET|Err_create_code"
    split("coll topo romio all", areas, " ")
    split("sweep blind guided", ours, " ")
    printf "" >unreached
    for (index_ = 1; index_ <= lines; index_++) {
        key = order[index_]
        split(key, place, SUBSEP)
        if (place[1] != file) read(file = place[1])
        short = file
        sub(/.*\/src\/mpi\//, "", short)
        area = short
        sub(/\/.*/, "", area)
        by_mpiref = 0
        for (part in ours) by_mpiref += (ours[part], key) in reached
        for (part in has_part) if ((part, key) in reached) add(part, area)
        add("lines", area)
        if (by_mpiref) add("mpiref", area)
        if (by_mpiref || ("own", key) in reached) row = "can"
        else if (is_left_out(short, name[key])) row = "listed"
        else row = handles_error[place[2]] ? "errors" : "can"
        add(row, area)
        if (row == "can" && !by_mpiref) {
            line = text[place[2]]
            sub(/^[ \t]+/, "", line)
            print short ":" place[2] ": " name[key] (("own", key) in reached ? " (own)" : "") ": " line >unreached
        }
    }
    print "| Lines | `coll` | `topo` | `romio` | All |\n|---|--:|--:|--:|--:|"
    print_row("Compiled", "lines")
    print_row("Less those listed as out of reach", "listed")
    print_row("Less those that handle errors", "errors")
    print_row("**Can run**", "can")
    if ("own" in has_part) print_row("MPICH's own tests", "own", 1)
    if ("sweep" in has_part) print_row("`run --sweep`", "sweep", 1)
    if ("blind" in has_part) print_row("`fuzz --sweep --blind`", "blind", 1)
    if ("guided" in has_part) print_row("`fuzz --sweep`, guided", "guided", 1)
    print_row("**mpiref, all of these**", "mpiref", 1)
}
