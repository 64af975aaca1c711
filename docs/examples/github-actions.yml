# Copy to .github/workflows/mpiref.yml, and fill in the two values under `env`. They stand in the
# file because a pull request from a fork may not get the repository's variables.
name: mpiref
on: [push, pull_request]

env:
  MPIREF_REPOSITORY: the address of mpiref's repository
  MPIREF_REVISION: the commit that the baseline was made with

jobs:
  conformance:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
        with:
          submodules: recursive
      - name: Build the library
        run: |
          # Open MPI has the first, MPICH the second.
          if [ -e autogen.pl ]; then ./autogen.pl; else ./autogen.sh; fi
          ./configure --prefix="$PWD/install"
          make -j"$(nproc)" install
      - name: Install mpiref
        run: cargo install --locked --git "$MPIREF_REPOSITORY" --rev "$MPIREF_REVISION" mpiref
      - name: Run the suite
        run: mpiref run --mpi ./install --baseline mpi.baseline --out mpiref-out
      - name: Report
        if: ${{ !cancelled() && hashFiles('mpiref-out/run.json') != '' }}
        run: |
          mpiref report mpiref-out --baseline mpi.baseline --format markdown >> "$GITHUB_STEP_SUMMARY"
          mpiref report mpiref-out --baseline mpi.baseline --out mpiref-out/report.html
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: mpiref
          path: mpiref-out
