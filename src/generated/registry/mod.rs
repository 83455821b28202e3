//! The generated skills-registry.json.
