name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  linux:
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    # The program runs on the C library that it was built with and on later ones, so this is an old one.
    container:
      image: python:3.11-bookworm
      options: --privileged
    steps:
      - uses: actions/checkout@v5
      - name: Install
        run: |
          apt-get update
          xargs apt-get install -y <packaging/debian-libraries.txt
          apt-get install -y debootstrap xvfb xdotool imagemagick tesseract-ocr
          pip install "torch<2.14" --index-url https://download.pytorch.org/whl/cpu
          pip install --editable ".[build]"
      - name: Build and run the smoke test
        run: python packaging/build.py
      - name: Install, use, upgrade and uninstall
        run: packaging/check_deb.sh dist/newspath_*.deb
      - uses: actions/upload-artifact@v5
        with:
          name: linux
          path: |
            dist/*.deb
            dist/*.tar.gz
          if-no-files-found: error
          compression-level: 0

  windows:
    runs-on: windows-2025
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - name: Install
        run: |
          choco install nsis --yes --no-progress
          pip install --editable ".[build]"
      - name: Build and run the smoke test
        run: python packaging/build.py
      - name: Install, upgrade, test and uninstall
        shell: pwsh
        working-directory: packaging
        run: |
          function Invoke-Quietly($program) {
            if ((Start-Process $program /S -Wait -PassThru).ExitCode) { throw "$program failed." }
          }
          $setup = (Get-Item ../dist/*-setup.exe).FullName
          $folder = "$env:LOCALAPPDATA\Programs\Newspath"
          Invoke-Quietly $setup
          Set-Content "$folder\mine.txt" "Not the installer's."
          Invoke-Quietly $setup
          python -m smoke "$folder\newspath.exe"
          if ($LASTEXITCODE) { exit 1 }
          Invoke-Quietly "$folder\Uninstall.exe"
          $left = (Get-ChildItem $folder -Recurse).Name -join ", "
          if ($left -ne "mine.txt") { throw "Uninstalling left: $left" }
      - uses: actions/upload-artifact@v5
        with:
          name: windows
          path: dist/*-setup.exe
          if-no-files-found: error
          compression-level: 0

  macos:
    runs-on: macos-15
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - name: Install
        run: pip install --editable ".[build]"
      - name: Build and run the smoke test
        run: python packaging/build.py
      - uses: actions/upload-artifact@v5
        with:
          name: macos
          path: dist/*.dmg
          if-no-files-found: error
          compression-level: 0

  draft:
    if: github.ref_type == 'tag'
    needs: [linux, windows, macos]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v6
        with:
          merge-multiple: true
      - name: Draft a release
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          ls newspath_"${GITHUB_REF_NAME#v}"_*.deb  # fails unless the tag names this version
          sha256sum -- [Nn]ewspath* >SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --draft --generate-notes ./*
