//! Renumbers, renames and flattens a library.
