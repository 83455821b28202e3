//! Prohibitions, obligations and thresholds.
