//! Tests that run the binary as a user would. One test program, so that it is linked once.
#![allow(clippy::unwrap_used)]

mod cases;
mod catalog;
mod change;
mod check;
mod collapse;
mod engagement;
mod faults;
mod gate;
mod ignored;
mod layers;
mod limits;
mod loading;
mod migrate;
mod overlaps;
mod package;
mod references;
mod refs;
mod repair;
mod rule_pages;
mod secrets;
mod server;
mod since;
mod stats;
mod suggest;
mod support;
mod whole;
