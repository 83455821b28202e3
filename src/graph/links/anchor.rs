//! Whether the `#anchor` of a link names a place in the file that it leads to.

use std::cell::OnceCell;

use super::LinkMention;
use crate::english::Page;
use crate::english::paths::{self as english, Usage};
use crate::graph::{Certainty, Graph};
use crate::summary::paths::decoded;
use crate::syntax::Span;
use crate::workspace::File;

pub struct DeadAnchor<'a> {
    pub span: Span,
    pub target: &'a File,
    pub certainty: Certainty,
    /// The one anchor that differs only in its number, with its heading.
    pub renumbered: Option<&'a (String, Span)>,
}

/// Anchors that a page has once GitHub or a browser shows it.
const IMPLIED: &[&str] = &["", "top", "readme"];

impl<'a> Graph<'a> {
    pub fn dead_anchors(&self, file: &File) -> Vec<DeadAnchor<'a>> {
        let page = OnceCell::new();
        self.claims(file).iter().filter_map(|link| self.dead_anchor(file, link, &page)).collect()
    }

    fn dead_anchor(
        &self,
        file: &File,
        link: &LinkMention,
        page: &OnceCell<Page>,
    ) -> Option<DeadAnchor<'a>> {
        let span = link.anchor.clone().filter(|_| link.exists && link.form.is_link())?;
        let target = self.library.file_at(link.target.as_ref()?)?;
        let written = decoded(file.doc.slice(&span));
        let wanted = written.split(":~:").next()?.trim_start_matches("user-content-");
        let is_line =
            wanted.strip_prefix('L').is_some_and(|rest| rest.starts_with(char::is_numeric));
        let is_footnote = wanted.starts_with("fn-") || wanted.starts_with("fnref-");
        if !target.is_markdown()
            || target.unreadable.is_some()
            || is_line
            || is_footnote
            || IMPLIED.contains(&wanted)
        {
            return None;
        }
        let anchors = self.library.summary(target).anchors(target);
        if anchors.has(&target.doc, wanted) || wanted.contains(['{', '<', '$', '/']) {
            return None;
        }
        let renumbered = match anchors.but_for_numbers(&target.doc, wanted) {
            // A repeated heading has a suffix, which says nothing of the heading that was meant.
            [only] if !english::is_only_numbered(wanted) && !wanted.starts_with(&only.0) => {
                Some(only)
            }
            _ => None,
        };
        // The heading may as well have kept its number and gained words.
        let renumbered =
            renumbered.filter(|only| !anchors.has_longer(&target.doc, wanted, &only.0));
        let is_sure = match page.get_or_init(|| self.linking_page(file)) {
            Page::Record => english::is_release_log(crate::paths::name(&file.path)),
            page => matches!(page, Page::Current | Page::Generated),
        } && (renumbered.is_some()
            || !english::is_blank(wanted)
                && english::usage(&file.doc, &link.whole(file)) != Usage::Quoted
                && (self.library.summary(file).tangles(file).first())
                    .is_none_or(|it| it.start >= span.start));
        // A fragment is put into another page, and links to that one's headings.
        let is_fragment = link.span.is_empty() && crate::paths::name(&file.path).starts_with('_');
        let certainty =
            if is_sure && !is_fragment { Certainty::Likely } else { Certainty::Possible };
        Some(DeadAnchor { span, target, certainty, renumbered })
    }
}
