name: Test and build

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: ubuntu-22.04, bin: .venv/bin }
          - { os: windows-latest, bin: .venv/Scripts }
          - { os: macos-latest, bin: .venv/bin }
          - { os: macos-15-intel, bin: .venv/bin }
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - name: Install Qt's libraries
        if: runner.os == 'Linux'
        run: |
          sudo apt-get update
          sudo apt-get install -y xvfb libegl1 libgl1 libxkbcommon-x11-0 \
            libxcb-{cursor0,icccm4,keysyms1,image0,render-util0,shape0,xkb1,randr0}
      - name: Install LightGBM's OpenMP library
        if: runner.os == 'macOS'
        run: brew install libomp
      - name: Test and check
        if: runner.os == 'Linux'
        run: .ci/run
      - name: Test
        if: runner.os != 'Linux'
        run: python packaging/run.py test
      - name: Build the application, and open its window
        run: |
          ${{ matrix.bin }}/python -m pip install --editable '.[build]'
          ${{ runner.os == 'Linux' && 'xvfb-run' || '' }} ${{ matrix.bin }}/python packaging/installers/build_application.py
      - name: Make the installer, and check it
        if: runner.os == 'Windows'
        run: |
          version=$(sed -n 's/^version = "\(.*\)".*/\1/p' pyproject.toml)
          choco install nsis --no-progress
          "/c/Program Files (x86)/NSIS/makensis" -V2 -DVERSION="$version" packaging/installers/installer.nsi
          ${{ matrix.bin }}/python packaging/installers/check_installer.py "dist/Manager Desk Setup $version.exe"
      - uses: actions/upload-artifact@v5
        with:
          name: manager-desk-${{ matrix.os }}
          if-no-files-found: error
          path: |
            dist/*.exe
            dist/*.dmg
            dist/*.tar.gz

  newest-python: # a library may refuse a Python that the README promises
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.15"
      - run: sudo apt-get update && sudo apt-get install -y libegl1 libgl1 libxkbcommon0
      - run: python packaging/run.py test

  release:
    if: github.ref_type == 'tag'
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v6
        with:
          merge-multiple: true
          path: dist
      - name: Attach every download to a release
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: gh release create "$GITHUB_REF_NAME" dist/* --title "Manager Desk ${GITHUB_REF_NAME#v}" --notes "See docs/changelog.md."
