"""Compares caf-lint with `claude plugin validate` on inputs that have one oddity each.

Usage: compare.py CAF_LINT PROBE CLIENT WORK. A run of the client takes a second, so the inputs
share runs: as the plugins of one marketplace, its entries, or the skills of one plugin.
"""

import json
import re
import subprocess
import sys
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path

import oddities as odd
from oddities import Json, Oddity

CAF_LINT, PROBE, CLIENT, WORK = sys.argv[1:]
RULES = "invalid-manifest,invalid-hook,invalid-field,invalid-name,invalid-description,missing-field"
MANIFEST = ".claude-plugin/plugin.json"
MARKETPLACE = ".claude-plugin/marketplace.json"
ABOUT = {"version": "1.0.0", "description": "Weaves.", "author": {"name": "Mill"}}
# What the validator says of a plugin that is valid but bare.
ADVICE = re.compile(r"No (version|description|author)|kebab-case")
RECALL = 0.95


@dataclass
class Input:
    name: str
    theirs: list[tuple[str, str]] = field(default_factory=list)
    ours: list[tuple[str, str]] = field(default_factory=list)

    def is_rejected(self) -> bool:
        return any(severity == "error" for severity, _ in self.theirs)

    def difference(self) -> str:
        if self.theirs and not self.ours:
            return "missed" if self.is_rejected() else "unwarned"
        return "stricter" if self.ours and not self.theirs else ""


def write(path: Path, text: str) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8")


def write_plugin(folder: Path, files: dict[str, Json]) -> None:
    files = files | {MANIFEST: {"name": folder.name} | ABOUT | files.get(MANIFEST, {})}
    texts = {path: json.dumps(value) for path, value in files.items()}
    for path, text in (texts | (odd.BUNDLED if "more" in str(files) else {})).items():
        write(folder / path, text)


def write_marketplace(root: Path, entries: Iterable[Json]) -> None:
    """Entry N stands on line N + 2."""
    lines = ",\n".join(json.dumps(entry) for entry in entries)
    head = '{"name": "mill", "description": "Looms.", "owner": {"name": "Mill"}, "plugins": ['
    write(root / MARKETPLACE, f"{head}\n{lines}\n]}}")


def theirs(root: Path) -> list[tuple[str, str, str]]:
    """The place, severity and message of each thing that the validator says."""
    command = [PROBE, "--client", CLIENT, "--timeout", "600", "--", "plugin", "validate", "--json"]
    run = subprocess.run([*command, str(root)], capture_output=True, text=True, check=False)
    report = json.loads(json.loads(run.stdout)["stdout"])
    return [
        (f"{part['file']} {issue['path']}", severity, issue["message"])
        for part in [report["manifest"], *report["contents"]]
        for severity in ("error", "warning")
        for issue in part[severity + "s"]
        if severity == "error" or not ADVICE.search(issue["message"])
    ]


def ours(root: Path) -> list[tuple[str, int, str, str]]:
    command = [CAF_LINT, ".", "--select", RULES, "--format", "json"]
    run = subprocess.run(command, cwd=root, capture_output=True, text=True, check=False)
    findings = json.loads(run.stdout)["findings"]
    found = [(it["path"], it["line"], it["severity"], it["message"]) for it in findings]
    return [finding for finding in found if finding[2] != "info"]


def index(place: str) -> int:
    """The input that a path, or a place in the validator's report, belongs to."""
    found = re.search(r"(?:\bcase|\bplugins[.\[])(\d+)", place)
    if not found:
        sys.exit(f"No input is at {place}")
    return int(found[1])


def plugins(cases: list[tuple[str, dict[str, Json]]]) -> list[Input]:
    root, inputs = Path(WORK, "files"), [Input(name) for name, _ in cases]
    for number, (_, files) in enumerate(cases):
        write_plugin(root / f"case{number}", files)
    write_marketplace(
        root, ({"name": f"case{n}", "source": f"./case{n}"} for n in range(len(cases)))
    )
    for place, severity, message in theirs(root):
        inputs[index(place)].theirs.append((severity, message))
    for path, _, severity, message in ours(root):
        if path != MARKETPLACE:
            inputs[index(path)].ours.append((severity, message))
    return inputs


def entries(cases: list[Oddity]) -> list[Input]:
    root, inputs = Path(WORK, "entries"), [Input(f"entry {name}") for name, _ in cases]
    offered = [{"name": f"case{n}", "source": f"./case{n}"} | it for n, (_, it) in enumerate(cases)]
    for number, (_, entry) in enumerate(cases):
        write_plugin(root / f"case{number}", {})
        if "more" in str(entry):
            for path, text in odd.BUNDLED.items():
                write(root / f"case{number}" / path, text)
    write_marketplace(root, offered)
    for path, line, severity, message in ours(root):
        inputs[line - 2 if path == MARKETPLACE else index(path)].ours.append((severity, message))
    # The validator makes some of its checks only when no entry has the wrong type.
    left = list(range(len(cases)))
    while True:
        write_marketplace(root, (offered[number] for number in left))
        for place, severity, message in theirs(root):
            inputs[left[index(place)]].theirs.append((severity, message))
        sound = [number for number in left if not inputs[number].is_rejected()]
        if sound == left:
            return inputs
        left = sound


def servers(cases: list[Oddity]) -> list[Input]:
    """The validator reads .mcp.json only when it is given the plugin itself."""
    root, inputs = Path(WORK, "servers"), [Input(f"server {name}") for name, _ in cases]
    write_plugin(root, {})
    lines = ",\n".join(f'"case{n}": {json.dumps(server)}' for n, (_, server) in enumerate(cases))
    write(root / ".mcp.json", f'{{"mcpServers": {{\n{lines}\n}}}}')
    for place, severity, message in theirs(root):
        inputs[index(place)].theirs.append((severity, message))
    for _, line, severity, message in ours(root):
        inputs[line - 2].ours.append((severity, message))
    return inputs


def alone(name: str, root: Path) -> Input:
    return Input(name, [it[1:] for it in theirs(root)], [it[2:] for it in ours(root)])


def marketplace(number: int, keys: Json) -> Input:
    root = Path(WORK, f"marketplace{number}")
    write_plugin(root / "loom", {})
    write_marketplace(root, [{"name": "loom", "source": "./loom"}])
    write(root / MARKETPLACE, json.dumps(json.loads((root / MARKETPLACE).read_text()) | keys))
    return alone("marketplace " + json.dumps(keys, ensure_ascii=False), root)


def lone_plugin(number: int, files: dict[str, Json]) -> Input:
    root = Path(WORK, f"plugin{number}")
    write_plugin(root, files)
    return alone("alone " + json.dumps(files), root)


def frontmatter() -> list[Input]:
    root, inputs = Path(WORK, "frontmatter"), list[Input]()
    write_plugin(root, {})
    for kind, sample in ("skills/{}/SKILL.md", odd.SKILL), ("agents/{}.md", odd.AGENT):
        for name, keys in odd.spoilt(sample, kind.partition("/")[0]):
            own = f"case{len(inputs)}"
            lines = "".join(f"{key}: {json.dumps(value)}\n" for key, value in keys.items())
            write(root / kind.format(own), f"---\n{lines.replace('NAME', own)}---\nWeave.\n")
            inputs.append(Input(name))
    for place, severity, message in theirs(root):
        inputs[index(place)].theirs.append((severity, message))
    for path, _, severity, message in ours(root):
        inputs[index(path)].ours.append((severity, message))
    return inputs


def plugin_files() -> list[tuple[str, dict[str, Json]]]:
    hooks = "hooks/hooks.json"
    return [
        *((f"plugin {n}", {MANIFEST: it}) for n, it in odd.all_of(odd.PLUGIN, odd.ODD_PLUGINS)),
        *((f"hooks {n}", {hooks: it}) for n, it in odd.all_of(odd.HOOK_FILES, odd.ODD_HOOK_FILES)),
        *(
            (f"hook {n}", {hooks: {"hooks": {"PreToolUse": [{"hooks": [it]}]}}})
            for n, it in odd.all_of(odd.HOOKS, odd.ODD_HOOKS)
        ),
    ]


def main() -> int:
    inputs = plugins(plugin_files()) + entries(list(odd.all_of(odd.ENTRIES, odd.ODD_ENTRIES)))
    inputs += frontmatter() + servers(list(odd.all_of(odd.MCP_SERVERS, odd.ODD_SERVERS)))
    inputs += [marketplace(*case) for case in enumerate(odd.ODD_MARKETPLACES)]
    inputs += [lone_plugin(*case) for case in enumerate(odd.ODD_LONE_PLUGINS)]
    listed = Path(__file__).with_name("differences.txt").read_text(encoding="utf-8").splitlines()
    known = [re.compile(line) for line in listed if line and not line.startswith("#")]
    differing = {f"{it.difference()} {it.name}": it for it in inputs if it.difference()}
    new = [name for name in differing if not any(it.fullmatch(name) for it in known)]
    gone = [it.pattern for it in known if not any(map(it.fullmatch, differing))]
    for name in new:
        print(f"Not listed: {name}: {(differing[name].theirs or differing[name].ours)[0][1]}")
    for pattern in gone:
        print(f"Listed, but no longer a difference: {pattern}")
    rejected = [it for it in inputs if it.is_rejected()]
    reported = sum(bool(it.ours) for it in rejected)
    print(f"The validator rejects {len(rejected)} of {len(inputs)} inputs.", end=" ")
    print(f"caf-lint reports {reported} of those, and differs on {len(differing)} inputs.")
    return int(bool(new or gone) or reported < RECALL * len(rejected))


if __name__ == "__main__":
    sys.exit(main())
