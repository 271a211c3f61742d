name: Try the newest libraries

# Dependabot changes single lines of constraints.txt without resolving the rest, so this resolves it whole.
on:
  schedule:
    - cron: "43 4 3 * *"
  workflow_dispatch:

permissions: {}

concurrency:
  group: pins-${{ github.ref }}
  cancel-in-progress: true

jobs:
  pins:
    name: Resolve again, then test
    runs-on: ubuntu-24.04
    timeout-minutes: 45
    permissions:
      contents: read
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
      - run: make pins UPGRADE=1
      - name: List what changed
        run: git diff --unified=0 constraints.txt | sed 's/^/    /' >> "$GITHUB_STEP_SUMMARY"
      - uses: actions/upload-artifact@v7
        with:
          name: constraints
          path: constraints.txt
      - run: make build
      - run: make test
        env:
          CHROMIUM: google-chrome # comes with the runner
          REQUIRE_BROWSER: "1"
      - run: make verify
