//! What a pull-request gate needs around the rules.
