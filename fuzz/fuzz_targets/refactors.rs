#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| caf_lint::invariants::refactors(text));
