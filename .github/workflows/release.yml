name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  build:
    runs-on: ubuntu-24.04
    container: debian:12
    timeout-minutes: 120
    steps:
      - run: apt-get update && apt-get install -y --no-install-recommends bzip2 ca-certificates git zip
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - name: Check that the tag is the version
        run: grep -F "project(tcart VERSION ${GITHUB_REF_NAME#v} " CMakeLists.txt
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
          generate-run-shell: false
      - uses: actions/setup-node@v4
        with:
          node-version: 20
      - run: scripts/studio && cd dist && zip -qrX9 tcart-studio.zip studio
      - run: scripts/release
      - uses: actions/upload-artifact@v4
        with:
          name: dist
          path: dist

  test:
    needs: build
    strategy:
      fail-fast: false
      matrix:
        include:
          - { system: macos-arm64, runner: macos-14 }
          - { system: windows-x86_64, runner: windows-2022 }
          - { system: linux-arm64, runner: ubuntu-24.04-arm }
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/download-artifact@v4
        with:
          name: dist
          path: dist
      - if: runner.os == 'macOS'
        run: brew install bash ffmpeg
      - if: runner.os == 'Windows'
        run: choco install --no-progress ffmpeg
      - run: scripts/test-release ${{ matrix.system }}
      - uses: ./
        with:
          from: dist

  # The unit tests too, and the source build that the docs promise.
  test-macos-source:
    runs-on: macos-14
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - run: scripts/test

  publish:
    needs: [test, test-macos-source]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          name: dist
          path: dist
      - env:
          GH_TOKEN: ${{ github.token }}
        run: |
          tar -xzf dist/tcart-linux-x86_64.tar.gz
          awk '/^## / { sections++; next } sections == 1' tcart-linux-x86_64/CHANGELOG.md >notes.md
          gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --notes-file notes.md \
            dist/tcart-* dist/SHA256SUMS

  # In the repository's settings, Pages must take its source from GitHub Actions and allow tags.
  publish-studio:
    needs: publish
    runs-on: ubuntu-24.04
    environment: github-pages
    permissions:
      pages: write
      id-token: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          name: dist
          path: dist
      - uses: actions/upload-pages-artifact@v3
        with:
          path: dist/studio
      - uses: actions/deploy-pages@v4
