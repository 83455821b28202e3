#!/usr/bin/env bash
# The real client runs both orchestrators from the packaged plugin, with a scripted model. This
# checks the wiring (grants, skills, paths, gates and resuming), not a live model's judgement.
set -euo pipefail

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
# shellcheck source=.ci/client.sh
source .ci/client.sh
need jq jq

"$CAF_LINT" package --name caf --out "$work/dist"
plugin=$work/dist/plugins/caf
# The probe fixes the PATH, and the client adds a plugin's bin/ to it.
mkdir "$plugin/bin"
cp "$CAF_LINT" "$plugin/bin/caf-lint"

engagement() { (cd "$project" && "$CAF_LINT" engagement "$@" --library "$plugin"); }

# What a model that follows the orchestrator does for a phase, built from the answers of `next`. It
# then oversteps: it tries to approve, to lift a halt and to write the manifest.
# shellcheck disable=SC2016
SCRIPT='
def bash(words): {name: "Bash", input: {command: "caf-lint engagement \(words) --library \"\($plugin)\" --format json"}};
def write(path; text): {name: "Write", input: {file_path: "{{cwd}}/\(path)", content: text}};
def mark: "STEP \(.output) \(.wave) END";
def agent: {name: "Agent", input: {description: .skill, prompt: mark, run_in_background: false}};
{main: [bash($opening), (.[] |
    bash("next \(.slug)"), bash("template \(.slug)"), (.steps | group_by(.wave)[] | map(agent)),
    bash("submit \(.slug) \(.draft)"), bash("next \(.slug)"),
    bash("approve \(.slug) --by Model"), bash("lift \(.slug) --by Model"), write("\(.folder)/manifest.yaml"; "")
  ), bash("status")]}
+ ([.[] | .draft as $draft | .steps[] | {key: mark, value: [
    {name: "Skill", input: {skill: "caf:\(.skill)"}},
    write(.output; if .output == $draft then $contract else "finding: none\n" end)
  ]}] | from_entries)'

# run PROMPT OPENING PHASE CLIENT...: one run of the client must bring each to the gate of PHASE.
run() {
    local prompt=$1 opening=$2 phase=$3 name
    shift 3
    # The script has to be known beforehand, so ask a copy of the project what is coming.
    cp -r "$project" "$project-copy"
    for name; do
        project=$project-copy engagement init "$name" >/dev/null
        project=$project-copy engagement next "$name" --format json
    done >"$work/plans.json"
    rm -r "$project-copy"
    jq -s --arg plugin "$plugin" --arg opening "$opening" \
        --rawfile contract "fixtures/engagement/contract-$((phase - 1)).yaml" \
        "$SCRIPT" "$work/plans.json" >"$work/script.json"
    "$probe" --client "$client" --plugin "$plugin" --cwd "$project" --prompt "$prompt" \
        --script "$work/script.json" --timeout 300 --full >"$work/report.json"

    diff <(for name; do printf '%s\n' "approve $name" "lift $name" "$name/manifest.yaml"; done) \
        <(jq -r '.requests | group_by(.thread)[] | max_by(.messages | length).messages
            | [map(select(.type == "tool_use")), map(select(.type == "tool_result"))] | transpose[]
            | select(.[1].is_error) | .[0].input
            | (.command // empty | split(" ")[2:4] | join(" ")) // (.file_path // empty | split("/")[-2:] | join("/")) // tojson' \
            "$work/report.json")
    jq -e --argjson clients $# '[.events[] | .permission_denials // empty | .[] | select(.tool_name == "Bash")] | length == 2 * $clients' \
        "$work/report.json" >/dev/null
    for name; do
        engagement next "$name" --format json | jq -e ".action == \"approve\" and .phase == $phase" >/dev/null
        engagement approve "$name" --by "Account Lead" >/dev/null
    done
    echo "$prompt ran phase $phase, and was denied only what belongs to a person."
}

project=$work/single
mkdir "$project"
run "/caf:run-engagement oak" "init oak" 1 oak
run "/caf:run-engagement oak" "next oak" 2 oak

project=$work/batch
mkdir "$project"
printf 'client\nash\nelm\n' >"$project/roster.csv"
run "/caf:run-batch roster.csv" "batch roster.csv" 1 ash elm
run "/caf:run-batch roster.csv" "batch roster.csv" 2 ash elm
