name: Rerun and publish

on:
  push:
    branches: [main]
  workflow_dispatch:
  workflow_call: # from weekly.yml

permissions: {}

# One run at a time on a branch, so that an older rerun never deploys over a newer one. A newer run replaces
# one that is waiting in its group, so a trial on another branch must not share main's.
concurrency:
  group: publish-${{ github.ref }}
  cancel-in-progress: false

defaults:
  run:
    shell: bash

# Only the packages' downloads are cached, never .cache/: the published records come from fresh fits.
jobs:
  list:
    name: List the studies
    runs-on: ubuntu-24.04
    timeout-minutes: 15
    permissions:
      contents: read
    outputs:
      studies: ${{ steps.list.outputs.studies }}
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/cache@v6
        with:
          path: ~/.cache/uv
          key: uv-${{ runner.os }}-${{ hashFiles('constraints.txt') }}
      - id: list
        run: |
          studies=$(make --silent list)
          echo "studies=$studies" >> "$GITHUB_OUTPUT"

  rerun:
    name: Rerun ${{ matrix.study }}
    needs: list
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    permissions:
      contents: read
    strategy:
      matrix:
        study: ${{ fromJSON(needs.list.outputs.studies) }}
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/cache@v6
        with:
          path: ~/.cache/uv
          key: uv-${{ runner.os }}-${{ hashFiles('constraints.txt') }}
      - run: make records STUDIES="$STUDY" DATA=data
        env:
          STUDY: ${{ matrix.study }}
      - uses: actions/upload-artifact@v7
        with:
          name: records-${{ matrix.study }}
          path: data
          if-no-files-found: error

  build:
    name: Build from the fresh records
    needs: rerun
    runs-on: ubuntu-24.04
    timeout-minutes: 20
    permissions:
      contents: read
      pages: read # for the site's address
    outputs:
      pages: ${{ steps.pages.outcome }}
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/cache@v6
        with:
          path: ~/.cache/uv
          key: uv-${{ runner.os }}-${{ hashFiles('constraints.txt') }}
      - uses: actions/setup-node@v7
        with:
          node-version: 24
          package-manager-cache: false
      - uses: actions/download-artifact@v8
        with:
          pattern: records-*
          merge-multiple: true
          path: data
      # Before the build, so that the summary is there when a claim stops it.
      - run: make --silent summary DATA=data >> "$GITHUB_STEP_SUMMARY"
      - id: pages
        uses: actions/configure-pages@v6
        continue-on-error: true # it fails while Pages is off, as it is in a new fork
      - run: make build DATA=data
        env:
          SITE_URL: ${{ steps.pages.outputs.base_url && format('{0}/', steps.pages.outputs.base_url) }}
      - name: The check page has its runtime
        run: test -d site/assets/python
      - name: Say how to publish
        if: steps.pages.outcome != 'success'
        run: >-
          echo "The site was built, and not published. Under Settings → Pages, set the source to
          GitHub Actions, then run this workflow again." >> "$GITHUB_STEP_SUMMARY"
      - uses: actions/upload-pages-artifact@v5
        with:
          path: site

  deploy:
    name: Deploy
    needs: build
    if: github.ref == 'refs/heads/main' && needs.build.outputs.pages == 'success'
    runs-on: ubuntu-24.04
    timeout-minutes: 15
    permissions:
      pages: write # to publish
      id-token: write # to prove where the site came from
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v5
