#!/usr/bin/env bash
# Usage: gate.sh BASE PROJECT APPROVER FOLDER
# Runs the gate, leaves its reports and its trail in FOLDER, and exits as the gate did.
set -uo pipefail
base=$1 project=$2 approver=$3 out=$4
onus=(node "$(dirname "${BASH_SOURCE[0]}")/../bin/onus.mjs")
mkdir -p "$out" || exit 2

"${onus[@]}" gate --json --base="$base" --project="$project" --approved-by="$approver" \
  --report="$out/onus.md" --report="$out/onus.html" --report="$out/onus.sarif" --report="$out/onus.xml" \
  >"$out/onus.json"
status=$?

field() {
  node -e 'const [file, name] = process.argv.slice(1);
    console.log(JSON.parse(require("node:fs").readFileSync(file, "utf8") || "{}")[name] ?? "")' "$out/onus.json" "$1"
}
field report
run=$(field runId)
if [ -n "$run" ] && ! "${onus[@]}" audit export "$run" --out "$out/onus-trail.jsonl" && [ "$status" = 0 ]; then
  status=2
fi
exit "$status"
