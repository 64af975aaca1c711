# Copy to .github/workflows/mpiref.yml. Set the repository variables MPIREF_REPOSITORY and
# MPIREF_REVISION to mpiref's address and to the commit that the baseline was made with.
name: mpiref
on: [push, pull_request]

jobs:
  conformance:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
        with:
          submodules: recursive
      - name: Build the library
        run: ./autogen.sh && ./configure --prefix="$PWD/install" && make -j"$(nproc)" install
      - name: Install mpiref
        env:
          REPOSITORY: ${{ vars.MPIREF_REPOSITORY }}
          REVISION: ${{ vars.MPIREF_REVISION }}
        run: cargo install --locked --git "$REPOSITORY" --rev "$REVISION" mpiref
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
