# Tests every change on the three systems that a release is built for.
name: Test

on:
  push:
    branches: ["**"]
  pull_request:

permissions:
  contents: read

concurrency:
  group: test-${{ github.ref }}
  cancel-in-progress: true

defaults:
  run:
    shell: bash

env:
  CARGO_INCREMENTAL: 0
  CARGO_PROFILE_DEV_DEBUG: 0

jobs:
  test:
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 45
    strategy:
      fail-fast: false
      matrix:
        runner: [ubuntu-24.04, macos-15, windows-2025]
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - run: rustup update stable
      - run: .ci/check
      - run: cargo run --profile test -- selftest
      - run: cargo check --features gpu
      - name: Test the Python package
        run: |
          python -m pip install 'pip>=25.1'
          python -m pip install --group test .
          python -m pytest

  free-threaded:
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.14t"
      - run: rustup update stable
      - run: .ci/python

  page:
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
      - run: rustup update stable
      - run: sudo apt-get update && sudo apt-get install --yes webkit2gtk-driver xvfb fonts-dejavu-core
      - run: CHROMIUM=$(command -v google-chrome) FIREFOX=$(command -v firefox) .ci/page

  compatible:
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
      - run: rustup update stable
      - run: .ci/compatible
