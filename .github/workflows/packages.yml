# Builds all three packages on hosted runners. This workflow has never been run, and nor has the recipe for macOS.
name: Packages

on:
  workflow_dispatch:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { system: linux, runner: ubuntu-24.04 }
          - { system: windows, runner: ubuntu-24.04 }
          - { system: macos, runner: macos-14 }
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.13"
      - uses: astral-sh/setup-uv@v6
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
          micromamba-binary-path: ${{ runner.temp }}/bin/micromamba
      - run: echo "$RUNNER_TEMP/bin" >>"$GITHUB_PATH"
      - name: Install the tools
        if: runner.os == 'Linux'
        run: |
          sudo apt-get update
          sudo apt-get install --yes --no-install-recommends wine wine64 fonts-wine nsis \
            binutils binutils-mingw-w64-x86-64 libegl1 libgl1 libxkbcommon0
      - run: ./run package ${{ matrix.system }}
      - uses: actions/upload-artifact@v4
        with:
          name: minotaurus-workshop-${{ matrix.system }}
          path: dist/*
          compression-level: 0
          if-no-files-found: error
