//! The generated part of a catalog.
