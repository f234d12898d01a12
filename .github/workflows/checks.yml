name: Checks

on:
  push:
    branches: [main]
  pull_request:
  workflow_call:

permissions:
  contents: read

jobs:
  checks:
    runs-on: ubuntu-24.04
    # As root, .ci/run installs the system packages that it needs.
    container: python:3.15-bookworm
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
      - run: bash .ci/run
