//! What one file defines and seems to refer to. Each part is a pure function of the file's text and
//! kind, so it is computed when first asked for and again only after an edit to that file.

#[derive(Default)]
pub struct Summary {}
