//! In the sf-skills schema a condition may name one of its hook's built-in detectors. A hand-kept
//! registry gets their patterns when it is read, so that nothing else has to know of them.

use super::Registry;

/// The detectors that seek something other than their own name.
const DETECTORS: &[(&str, &str)] = &[
    ("@IsTest", "testMethod"),
    ("callout", "HttpRequest|HttpResponse"),
    ("apex_import", "import.*@salesforce/apex"),
    ("message_channel", "@salesforce/messageChannel"),
    ("apex_action", "actionCalls|actionType.*apex"),
    ("ComponentInstance", "extensionName"),
    ("record_triggered", "RecordAfterSave|RecordBeforeSave"),
    ("custom_object", "CustomObject|CustomField"),
    ("flow_target", "flow://"),
    ("failure", "fail"),
    ("bulk", r"200\+|251"),
];

impl Registry {
    pub(super) fn with_labels_spelled_out(mut self) -> Self {
        let lists = self.skills.values_mut().flat_map(|entry| entry.orchestration.lists());
        for link in lists.flatten() {
            for when in [&mut link.condition, &mut link.trigger].into_iter().flatten() {
                for (label, pattern) in DETECTORS {
                    if when.split('|').any(|choice| choice.eq_ignore_ascii_case(label)) {
                        *when = format!("{when}|{pattern}");
                    }
                }
            }
        }
        self
    }
}
