//! Tests of collapse.
