# The example shops are fictional, so this run reads their fixtures in place of live sites.
name: Spec monitor

on:
  schedule:
    - cron: "23 4 * * 1"
  workflow_dispatch:

permissions: {}

concurrency:
  group: sitespec-state-${{ github.ref }}

jobs:
  monitor:
    name: Monitor the example shops
    runs-on: ubuntu-latest
    timeout-minutes: 15
    permissions:
      contents: write # the state branch
      issues: write # drift issues
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          persist-credentials: false
      - uses: ./
        with:
          mode: monitor
          stored: true
          time-limit: 10
