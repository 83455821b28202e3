//! Tests of since.
