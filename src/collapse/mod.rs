//! Collapses many small skills into a few objective ones.
