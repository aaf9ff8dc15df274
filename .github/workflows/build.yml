name: Test and build

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: ubuntu-22.04, bin: .venv/bin, application: manager-desk }
          - { os: windows-latest, bin: .venv/Scripts, application: manager-desk }
          - { os: macos-latest, bin: .venv/bin, application: Manager Desk.app }
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - name: Install Qt's libraries
        if: runner.os == 'Linux'
        run: |
          sudo apt-get update
          sudo apt-get install -y libegl1 libgl1 libxkbcommon-x11-0 \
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
      - name: Build the application
        run: |
          ${{ matrix.bin }}/python -m pip install --editable '.[build]'
          ${{ matrix.bin }}/python packaging/installers/build_application.py
          tar -czf "manager-desk-$RUNNER_OS.tar.gz" -C dist "${{ matrix.application }}"
      - uses: actions/upload-artifact@v5
        with:
          name: manager-desk-${{ runner.os }}
          path: manager-desk-*.tar.gz
