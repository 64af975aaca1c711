# shellcheck shell=bash
# Sourced by the scripts that run ROMIO's own tests, which are in $romio.

# Each run on a line: the name, the ranks, the arguments. ROMIO's own runner gives these 4 ranks and
# a file name, unless they ask for others.
romio_runs() {
    local test
    for test in simple async async-multiple atomicity coll_test excl file_info error status shared_fp \
        ordered_fp split_coll psimple noncontig_coll2 aggregation1 hindexed; do
        echo "romio/$test 4 -fname testfile"
    done | sed 's/\(aggregation1 4\) -fname/\1 -f/; s/\(hindexed 4\) -fname/\1/'
    printf 'romio/%s -fname testfile\n' "i_noncontig 2" "noncontig 2" "noncontig_coll 2" "misc 4" "creat_excl 4"
    printf 'romio/%s testfile\n' "aggregation2 4" "types_with_zeros 2" "darray_read 4" "external32 1" \
        "big_extents 2"
    echo "romio/syshints 1 ${romio:?}/test_hintfile"
}

# romio_compile TEST MPICC [FLAG]...: leaves the program beside its source.
romio_compile() {
    [[ $1 != misc ]] || sed 's/@LL@/%lld/g' "$romio/misc.c.in" >"$romio/misc.c"
    [[ -x $romio/$1 ]] || "${@:2}" -g -w "$romio/$1.c" -o "$romio/$1" -lm >&2
}
