name: Onus gate
description: Fails a pull request that makes the project's compliance with a standard worse.

inputs:
  project:
    description: The folder of the project's onus.json, from the root of the repository.
    default: .
  install:
    description: A bash command that installs the project's dependencies. It runs in the project's folder.
    default: ""
  artifact:
    description: The name of the artifact that holds the reports and the trail.
    default: onus
  cache:
    description: Whether to keep the built Onus in the cache of GitHub Actions.
    default: "true"
  token:
    description: Reads the pull request's reviews. Only the step that looks up the approval is given it.
    default: ${{ github.token }}

outputs:
  approved-by:
    description: Who approved the head commit, or nothing.
    value: ${{ steps.approval.outputs.name }}
  reports:
    description: The folder of the reports and the trail.
    value: ${{ steps.prepare.outputs.reports }}

# No expression is written into a script. Each arrives in a variable, where the shell takes it as text.
runs:
  using: composite
  steps:
    - id: prepare
      name: Find the base and the head
      shell: bash
      run: |
        if [[ "$GITHUB_REF" != refs/pull/*/merge || "$(git rev-parse HEAD)" != "$GITHUB_SHA" ]] ||
          ! head=$(git rev-parse --quiet --verify 'HEAD^2'); then
          echo "::error::Run this on pull_request or pull_request_review, after a checkout of the merge commit with fetch-depth 2."
          exit 2
        fi
        source=$(cd "$GITHUB_ACTION_PATH" && find . -type f -not -path './.git/*' -print0 | sort -z | xargs -0 sha256sum | sha256sum)
        {
          echo "base=$(git rev-parse 'HEAD^1')"
          echo "head=$head"
          echo "source=${source%% *}"
          echo "reports=$(mktemp -d "$RUNNER_TEMP/onus-reports.XXXXXX")"
        } >> "$GITHUB_OUTPUT"

    - id: restore
      if: inputs.cache == 'true'
      uses: actions/cache/restore@v4
      with:
        path: ${{ runner.temp }}/onus
        key: onus-${{ runner.os }}-${{ runner.arch }}-${{ steps.prepare.outputs.source }}

    - name: Build Onus
      if: steps.restore.outputs.cache-hit != 'true'
      shell: bash
      run: |
        mkdir -p "$RUNNER_TEMP/onus"
        cp -R "$GITHUB_ACTION_PATH/." "$RUNNER_TEMP/onus"
        cd "$RUNNER_TEMP/onus"
        npm run build:cli

    # Now, and not when the job ends, by which time the pull request's code has run.
    - if: inputs.cache == 'true' && steps.restore.outputs.cache-hit != 'true'
      uses: actions/cache/save@v4
      with:
        path: ${{ runner.temp }}/onus
        key: ${{ steps.restore.outputs.cache-primary-key }}

    - id: approval
      name: Look up the approval
      shell: bash
      working-directory: ${{ runner.temp }}/onus
      env:
        ONUS_FORGE_TOKEN: ${{ inputs.token }}
        ONUS_PULL_REQUEST: ${{ github.event.pull_request.number }}
        ONUS_HEAD: ${{ steps.prepare.outputs.head }}
      run: |
        name=$(node --import tsx ci/approval/main.ts github)
        echo "name=$name" >> "$GITHUB_OUTPUT"

    - name: Set up the sandbox
      shell: bash
      run: |
        command -v bwrap || { sudo apt-get update && sudo apt-get install -y bubblewrap; }
        sandbox() { bwrap --unshare-all --ro-bind / / true; }
        sandbox || { sudo sysctl -w kernel.apparmor_restrict_unprivileged_userns=0 && sandbox; }

    - name: Install the project's dependencies
      if: inputs.install != ''
      shell: bash
      working-directory: ${{ inputs.project }}
      env:
        ONUS_INSTALL: ${{ inputs.install }}
      run: bash -eo pipefail -c "$ONUS_INSTALL"

    - name: Run the gate
      shell: bash
      env:
        ONUS_HOME: ${{ runner.temp }}/onus-data
        ONUS_BASE: ${{ steps.prepare.outputs.base }}
        ONUS_PROJECT: ${{ inputs.project }}
        ONUS_APPROVER: ${{ steps.approval.outputs.name }}
        ONUS_REPORTS: ${{ steps.prepare.outputs.reports }}
      run: |
        # The report quotes the tests' messages, which the runner must not take for its own commands.
        resume=$(cat /proc/sys/kernel/random/uuid)
        echo "::stop-commands::$resume"
        status=0
        bash "$RUNNER_TEMP/onus/ci/gate.sh" "$ONUS_BASE" "$ONUS_PROJECT" "$ONUS_APPROVER" "$ONUS_REPORTS" 2>&1 || status=$?
        echo "::$resume::"
        if [ -f "$ONUS_REPORTS/onus.md" ]; then cat "$ONUS_REPORTS/onus.md" >> "$GITHUB_STEP_SUMMARY"; fi
        exit "$status"

    - if: ${{ !cancelled() && steps.prepare.outputs.reports != '' }}
      uses: actions/upload-artifact@v4
      with:
        name: ${{ inputs.artifact }}
        path: ${{ steps.prepare.outputs.reports }}
        if-no-files-found: ignore
        overwrite: true
