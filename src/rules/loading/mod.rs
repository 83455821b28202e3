//! What the rules about loading share.
