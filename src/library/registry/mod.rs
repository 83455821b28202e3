//! skills-registry.json as it is read.
