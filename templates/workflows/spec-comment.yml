# Comments on pull requests from forks. It checks nothing out, and reads the fork's report only as data.
name: Spec comment

on: # zizmor: ignore[dangerous-triggers]
  workflow_run:
    workflows: [Spec check]
    types: [completed]

permissions: {}

concurrency:
  group: ${{ github.workflow }}-${{ github.event.workflow_run.head_repository.id }}-${{ github.event.workflow_run.head_branch }}

jobs:
  comment:
    name: Comment for a fork
    if: >-
      github.event.workflow_run.event == 'pull_request' &&
      github.event.workflow_run.head_repository.fork &&
      contains(fromJSON('["success", "failure"]'), github.event.workflow_run.conclusion)
    runs-on: ubuntu-latest
    timeout-minutes: 10
    permissions:
      actions: read # the report
      pull-requests: write # the comment
    steps:
      - uses: actions/download-artifact@3e5f45b2cfb9172054b4087a40e8e0b5a5461e7c # v8.0.1
        with:
          name: sitespec-report
          path: ${{ runner.temp }}/sitespec-report
          run-id: ${{ github.event.workflow_run.id }}
          github-token: ${{ github.token }}
      - uses: __ACTION__
        with:
          mode: comment
          working-directory: __FOLDER__
          report: ${{ runner.temp }}/sitespec-report/report.json
