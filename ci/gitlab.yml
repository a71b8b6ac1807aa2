# Set these variables in the project's CI/CD settings:
#   ONUS_REPOSITORY, ONUS_REF  the address of Onus's repository, and a tag or a commit of it
#   ONUS_FORGE_TOKEN           a token with the scope read_api: masked, and scoped to the environment onus-approval

.onus-gate-setup:
  stage: test
  image: node:22
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
  # Any merge request can write this cache. So it holds only downloads, which npm checks against Onus's lock file.
  cache:
    key: onus-downloads
    paths: [.onus-ci/npm/_cacache]
  before_script:
    - |
      work=$(mktemp -d)
      git init --quiet "$work/onus"
      git -C "$work/onus" fetch --quiet --depth=1 -- "${ONUS_REPOSITORY:?}" "${ONUS_REF:?}"
      git -C "$work/onus" checkout --quiet FETCH_HEAD
      (cd "$work/onus" && npm_config_cache="$CI_PROJECT_DIR/.onus-ci/npm" npm run build:cli)
  after_script: []

# A job of its own, with no checkout, so that the token and the merge request's code never meet.
onus-gate-approval:
  extends: .onus-gate-setup
  needs: []
  environment:
    name: onus-approval
    action: prepare
  variables:
    GIT_STRATEGY: none
  script:
    - mkdir -p .onus-ci && rm -f .onus-ci/approver
    - (cd "$work/onus" && node --import tsx ci/approval/main.ts gitlab) > .onus-ci/approver
  artifacts:
    paths: [.onus-ci/approver]

onus-gate:
  extends: .onus-gate-setup
  needs: [onus-gate-approval]
  cache:
    policy: pull
  variables:
    GIT_DEPTH: "0"
    ONUS_PROJECT: "."
    ONUS_INSTALL: "" # such as: npm ci --ignore-scripts
  script:
    - |
      if [ -n "${ONUS_FORGE_TOKEN:-}" ]; then
        echo "Scope ONUS_FORGE_TOKEN to the environment onus-approval, so that the tests cannot read it."
        exit 2
      fi
      if [ -n "$(git ls-files .onus-ci)" ]; then
        echo "The repository must not hold .onus-ci, where this job finds the approval."
        exit 2
      fi
      approver=$(cat .onus-ci/approver)
      rm -rf .onus-ci
      # The cache was unpacked over the checkout.
      git reset --quiet --hard "$CI_COMMIT_SHA"
      git clean --quiet -ffdx
    - |
      base=${CI_MERGE_REQUEST_TARGET_BRANCH_SHA:-}
      if [ -z "$base" ]; then
        git fetch --quiet origin "refs/heads/$CI_MERGE_REQUEST_TARGET_BRANCH_NAME"
        base=$(git rev-parse FETCH_HEAD)
        git -c user.name=Onus -c user.email=onus@localhost merge --quiet --no-edit "$base"
      fi
      git remote remove origin # its address holds the job's token
    - command -v bwrap || (apt-get update && apt-get install -y bubblewrap)
    - (cd "./$ONUS_PROJECT" && bash -eo pipefail -c "$ONUS_INSTALL")
    - |
      status=0
      ONUS_HOME="$work/data" bash "$work/onus/ci/gate.sh" "$base" "$ONUS_PROJECT" "$approver" "$work/reports" || status=$?
      rm -rf onus-reports
      cp -R "$work/reports" onus-reports
      exit "$status"
  artifacts:
    when: always
    paths: [onus-reports]
    reports:
      junit: onus-reports/onus.xml
