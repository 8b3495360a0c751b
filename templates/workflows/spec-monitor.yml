# Reads the live sites, publishes what passes the gate to the branch sitespec-state, and files drift issues.
# Whoever can read this repository can read that branch.
# GitHub's terms put a production price feed on a hosted runner in doubt: see docs/guides/running.md in sitespec.
name: Spec monitor

on:
  schedule:
    - cron: "23 4 * * *"
  workflow_dispatch:
    inputs:
      specs:
        description: Specs to run, separated by spaces (default all)
      confirm:
        description: "In place of a run, release held values: <spec> <id…> or <spec> --all"
      dry-run:
        description: Store nothing and file nothing
        type: boolean

permissions: {}

concurrency:
  group: sitespec-state-${{ github.ref }}

jobs:
  monitor:
    name: Monitor sites
    runs-on: ubuntu-latest
    timeout-minutes: 360
    permissions:
      contents: write # the state branch
      issues: write # drift issues
      # pull-requests: write # with repair-prs
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          persist-credentials: false
          # Fixtures are left out: a repair fetches its spec's.
          sparse-checkout-cone-mode: false
          sparse-checkout: |
            /*
            !/__FIXTURES__/*/
      - uses: __ACTION__
        with:
          mode: monitor
          working-directory: __FOLDER__
          specs: ${{ inputs.specs }}
          confirm: ${{ inputs.confirm }}
          dry-run: ${{ inputs.dry-run }}
          # repair-prs: true
        # Secrets for `notify` in sitespec.yml, and for specs' `source.headers` or `source.proxy_env`:
        # env:
        #   SITESPEC_HOOK: ${{ secrets.SITESPEC_HOOK }}
        #   SITESPEC_PROXY: ${{ secrets.SITESPEC_PROXY }}
