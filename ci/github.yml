name: onus-gate
on:
  pull_request:
    # "edited" covers a change of the base branch.
    types: [opened, synchronize, reopened, edited]
  pull_request_review:
    types: [submitted, dismissed]
permissions: {}
jobs:
  onus-gate:
    runs-on: ubuntu-24.04
    permissions:
      contents: read
      pull-requests: read
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 2 # the merge commit, the base and the head
          persist-credentials: false
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      # Set up other toolchains here, but run none of the pull request's code before the next step.
      - uses: OWNER/onus@COMMIT # your copy of Onus, at a commit that you have chosen
        with:
          project: "."
          install: "" # such as: npm ci --ignore-scripts

  # GitHub keeps a check for each event, so a review leaves the push's check as it was. This runs that one again.
  # It checks nothing out. The token for a fork's pull request may not do this, so there a maintainer does.
  onus-gate-refresh:
    if: github.event_name == 'pull_request_review' && github.event.pull_request.head.repo.full_name == github.repository
    runs-on: ubuntu-24.04
    permissions:
      actions: write
    concurrency:
      group: onus-gate-refresh-${{ github.event.pull_request.number }}
      cancel-in-progress: true
    steps:
      - env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
          HEAD_SHA: ${{ github.event.pull_request.head.sha }}
        run: |
          workflow=$(gh api "repos/$GH_REPO/actions/runs/$GITHUB_RUN_ID" --jq .workflow_id)
          run=$(gh api "repos/$GH_REPO/actions/workflows/$workflow/runs?event=pull_request&head_sha=$HEAD_SHA" --jq '.workflow_runs[0].id // empty')
          if [ -z "$run" ]; then exit 0; fi
          until [ "$(gh api "repos/$GH_REPO/actions/runs/$run" --jq .status)" = completed ]; do sleep 20; done
          gh api --method POST "repos/$GH_REPO/actions/runs/$run/rerun"
