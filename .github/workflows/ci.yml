# This has been checked by actionlint, but has not been run.
name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

jobs:
  linux:
    runs-on: ubuntu-latest
    timeout-minutes: 50
    container:
      # Debian 12, whose packages the checks are known to pass with.
      image: rust:1.95-bookworm
      # One test mounts a small disk in a user namespace, which Docker's default profiles forbid.
      options: --security-opt seccomp=unconfined --security-opt apparmor=unconfined --cap-add SYS_ADMIN
    steps:
      - uses: actions/checkout@v5
      - run: rustup component add clippy rustfmt rust-src
      # `cargo xtask setup` gets actionlint with it.
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
      - run: .ci/run
      - uses: actions/upload-artifact@v5
        with:
          name: tetris-linux
          path: target/dist/*.tar.gz
          if-no-files-found: error
      - uses: actions/upload-artifact@v5
        with:
          name: tetris-engine-wheel
          path: target/python/wheels/*.whl
          if-no-files-found: error

  # `cargo xtask ci` runs on Linux only.
  elsewhere:
    strategy:
      fail-fast: false
      matrix:
        os: [windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
      - run: rustup default 1.95
      - run: cargo test --workspace
