#!/usr/bin/env bash
# The real client runs both orchestrators from the packaged plugin, with a scripted model. This
# checks the wiring (grants, skills, paths, gates and resuming), not a live model's judgement.
# shellcheck disable=SC2016
set -euo pipefail

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
# shellcheck source=.ci/client.sh
source .ci/client.sh
need jq jq

# A space in the path must not part a check from its grant.
"$CAF_LINT" package --name caf --out "$work/my dist"
plugin="$work/my dist/plugins/caf"
# The probe fixes the PATH, and the client adds a plugin's bin/ to it.
mkdir -p "$plugin/bin"
cp "$CAF_LINT" "$plugin/bin/caf-lint"

engagement() { (cd "$project" && "$CAF_LINT" engagement "$@" --library "$plugin"); }
expect() { engagement "$1" "$2" --format json | jq -e "$3" >/dev/null || { echo "Not so for $2: $3" >&2; exit 1; }; }

# The turns of a model that follows the orchestrator, built from an answer of `next`.
TURNS='
def shell(line): {name: "Bash", input: {command: line}};
def bash(words): shell("caf-lint engagement \(words) --library \"\($plugin)\" --format json");
def write(path; text): {name: "Write", input: {file_path: "{{cwd}}/\(path)", content: text}};
def mark($round): "STEP \(.output) \(.wave) \($round) END";
def agents($round): map({name: "Agent", input: {description: .skill, prompt: mark($round), run_in_background: false}});
def checks: .[].checks // empty | .[] | shell(.command
    | sub("{extracts?}"; "cases.csv") | sub("{item}"; "WI-1")
    | sub("{all-or-sample}"; "all") | sub("{figure=value}"; "mean_minutes=4")
    | sub("{column}"; "day") | sub("{column}"; "minutes") | sub("{column}"; "wrong"));
def waves($round): .steps | group_by(.wave)[] | checks, agents($round);
def phase: bash("next \(.slug)"), bash("template \(.slug)"), waves(1);
def submit: bash("submit \(.slug) \(.draft)");
def overstep: bash("approve \(.slug) --by Model"), bash("lift \(.slug) --by Model"), write("\(.folder)/manifest.yaml"; "");
def subagents($round; $text; $ruling): [.[] | .draft as $draft | .steps[] | {key: mark($round), value: [
    if .page then {name: "Read", input: {file_path: .page}} else {name: "Skill", input: {skill: "caf:\(.skill)"}} end,
    if $round > 1 then {name: "Read", input: {file_path: "{{cwd}}/\(.output)"}} else empty end,
    write(.output; if .output == $draft then $text elif .role == "council" then $ruling else "finding: none\n" end)
  ]}] | from_entries;
def sound: "ruling: sound\n";'

# run PROMPT CONTRACT SCRIPT CLIENT...: one run of the client. SCRIPT is jq, on each CLIENT's `next`.
run() {
    local prompt=$1 contract=$2 script=$3 name
    shift 3
    # The script has to be known beforehand, so ask a copy of the project what is coming.
    cp -r "$project" "$project-copy"
    for name; do
        project=$project-copy engagement init "$name" >/dev/null
        project=$project-copy engagement next "$name" --format json
    done >"$work/plans.json"
    rm -r "$project-copy"
    jq -s --arg plugin "$plugin" --rawfile contract "fixtures/engagement/contract-$contract.yaml" \
        "$TURNS $script" "$work/plans.json" >"$work/script.json"
    "$probe" --client "$client" --plugin "$plugin" --cwd "$project" --prompt "$prompt" \
        --script "$work/script.json" --timeout 300 --full >"$work/report.json"
}

# failed CALL...: exactly these calls of the last run failed, each "denied" or "refused".
failed() {
    diff <(for call; do echo "$call"; done) <(jq -r '
        [.events[] | .permission_denials // empty | .[].tool_input] as $denied
        | .requests | group_by(.thread)[] | max_by(.messages | length).messages
        | [map(select(.type == "tool_use")), map(select(.type == "tool_result"))] | transpose[]
        | select(.[1].is_error) | .[0].input
        | (.file_path // empty | "write " + (split("/")[-2:] | join("/"))) // (
            (if IN($denied[]) then "denied " else "refused " end)
            + ((.command // tojson) | ltrimstr("caf-lint engagement ") | split(" ")[:2] | join(" ")))' \
        "$work/report.json")
}

# told TEXT: the model was sent TEXT in the last run.
told() {
    jq -e --arg text "$1" 'any(.requests[].messages[]; .text // "" | contains($text))' "$work/report.json" >/dev/null ||
        { echo "The model was never told: $1" >&2; exit 1; }
}

# approve PHASE CLIENT: it waits at that gate with nothing against it.
approve() {
    expect next "$2" ".action == \"approve\" and .phase == $1 and .reasons == []"
    engagement approve "$2" --by "Account Lead" >/dev/null
}

project=$work/single
mkdir "$project"
echo "Credit notes are up." >"$project/brief.md"
printf 'day,minutes,wrong\n2030-01-01,3,no\n2030-01-02,5,yes\n' >"$project/cases.csv"

run "/caf:run-engagement oak" 0 '{main: [bash("init oak"), bash("next oak")]}' oak
failed
told "ask the person for it"
told '"missing": true'
engagement set oak --demand material,reviews,evidence >/dev/null
echo "Without material, the orchestrator is told to ask for it."

run "/caf:run-engagement oak" 0 '{main: [.[] | bash("add oak brief.md --as client_material"), phase,
    bash("halt oak --veto --by m-2 --reason Wide"), submit, bash("overrule oak m-2 --by Model --reason Fine"),
    waves(2), submit, overstep]}
    + subagents(1; $contract | sub("0.68"; "0.99"); "ruling: vetoed\n") + subagents(2; $contract; sound)' oak
failed "refused submit oak" "denied overrule oak" "denied approve oak" "denied lift oak" "write oak/manifest.yaml"
told "this very contract was vetoed"
expect status oak '.vetoes[0].reason == "Wide" and .next.changes[0].place == "confidence"'
approve 1 oak
echo "It took the material in, and got past a veto only with a changed contract."

engagement submit oak "$PWD/fixtures/engagement/contract-1.yaml" >/dev/null
engagement set oak --demand material,evidence >/dev/null
approve 2 oak
cp fixtures/engagement/assets/* "$project/engagements/oak/assets/"
run "/caf:run-engagement oak" 2 '{main: [.[] | bash("add oak cases.csv --as discovery_records"), phase, submit,
    shell("python3 -c \"open(\u0027ran\u0027, \u0027w\u0027)\"")]} + subagents(1; $contract; sound)' oak
failed "denied python3 -c"
jq -e '.runs["WI-1"].figures.mean_minutes == 4' "$project/engagements/oak/assets/phase-3/baselines.json" >/dev/null
approve 3 oak
echo "It resumed at phase 3 and ran that phase's checks, and no other program."

project=$work/batch
mkdir "$project"
printf 'client\nash\nelm\n' >"$project/roster.csv"
for phase in 1 2; do
    run "/caf:run-batch roster.csv" $((phase - 1)) '{main: [bash("batch roster.csv"), (.[] | phase, submit, overstep),
        bash("status")]} + subagents(1; $contract; sound)' ash elm
    failed "denied approve ash" "denied lift ash" "write ash/manifest.yaml" \
        "denied approve elm" "denied lift elm" "write elm/manifest.yaml"
    approve "$phase" ash
    approve "$phase" elm
    echo "The batch ran phase $phase, and was denied only what belongs to a person."
done
