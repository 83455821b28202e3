//! What plugins and marketplaces may be called.

use crate::wording::{has_any, slug};

#[rustfmt::skip]
const MARKETPLACES: &[&str] = &[
    "agent-skills", "anthropic-agent-skills", "anthropic-marketplace", "anthropic-plugin-directory",
    "anthropic-plugins", "builtin", "cargo", "claude-code-marketplace", "claude-code-plugins",
    "claude-community", "claude-for-financial-services", "claude-for-legal",
    "claude-plugin-directory", "claude-plugin-test", "claude-plugins-community",
    "claude-plugins-official", "claude-tag-plugins", "financial-services-plugins",
    "first-party-plugins", "gh", "github", "healthcare", "inline", "knowledge-work-plugins",
    "life-sciences", "npm", "pip", "skills-dir", "synced", "uv",
];

const PLUGIN_PREFIXES: &[&str] = &["claude-", "anthropic-", "anthropics-", "cc-plugin-"];

/// Letter case and separators make no difference.
pub fn is_reserved_plugin(name: &str) -> bool {
    let plain = slug(name) + "-";
    PLUGIN_PREFIXES.iter().any(|prefix| plain.starts_with(prefix)) || poses_as_official(name)
}

pub fn is_reserved_marketplace(name: &str) -> bool {
    let name = name.to_lowercase();
    MARKETPLACES.contains(&&*name) || name.starts_with("claudeai-") || poses_as_official(&name)
}

fn poses_as_official(name: &str) -> bool {
    has_any(name, &["official"]) && has_any(name, &["claude", "anthropic"])
}

/// Whether `name` can be a part of `plugin@marketplace`.
pub(super) fn is_id(name: &str) -> bool {
    name.starts_with(|c: char| c.is_ascii_alphanumeric())
        && name.chars().all(|c| c.is_ascii_alphanumeric() || "._-".contains(c))
}
