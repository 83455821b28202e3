//! Packages a library as a plugin marketplace.
