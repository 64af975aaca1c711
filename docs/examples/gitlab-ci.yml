# Add to .gitlab-ci.yml. Set the variables MPIREF_REPOSITORY and MPIREF_REVISION to mpiref's
# address and to the commit that the baseline was made with. The job `build` is yours: it
# installs the library in $CI_PROJECT_DIR/install and keeps that folder as an artifact.
mpiref:
  image: rust:1-bookworm
  needs: [build]
  parallel: 2
  script:
    - cargo install --locked --git "$MPIREF_REPOSITORY" --rev "$MPIREF_REVISION" --root .mpiref mpiref
    - .mpiref/bin/mpiref run --mpi ./install --baseline mpi.baseline --out mpiref-out
      --shard "$CI_NODE_INDEX/$CI_NODE_TOTAL"
  after_script:
    - .mpiref/bin/mpiref report mpiref-out --baseline mpi.baseline --out mpiref-out/junit.xml
  cache:
    key: mpiref-$MPIREF_REVISION
    paths: [.mpiref]
  artifacts:
    when: always
    paths: [mpiref-out]
    reports:
      junit: mpiref-out/junit.xml
