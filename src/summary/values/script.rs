//! The constants and the defaults of options that a script sets to a plain number.

use super::{Amount, Form, Setting};
use crate::wording::pattern;

pattern!(
    CONSTANT = r"(?mR-u)^(?:export |readonly |declare -r )?(?:const )?([A-Z][A-Z0-9_]{2,})(?:: *\w+)? *= *\x22?(?:\$\{\w+:-)?(\d[\d_]*(?:\.\d+)?)\}?\x22?;?[ \t]*(?:#|//|$)"
);
pattern!(OPTION = r#"(?:add_argument|option)\(\s*(?:["']-\w["'],\s*)?["'](--[\w-]+)["']"#);
pattern!(DEFAULT = r"(?-u)\bdefault\s*=\s*(\d[\d_]*(?:\.\d+)?)\s*[,)]");

pub fn is_script(path: &str) -> bool {
    path.rsplit_once('.')
        .is_some_and(|(_, end)| ["py", "sh", "js", "mjs", "cjs", "ts", "rb"].contains(&end))
}

/// An option whose default is no plain number has a value that equals none.
pub fn settings(text: &str) -> Vec<Setting> {
    let setting = |name: &str, form, number: Option<&str>| {
        let value = number.and_then(|it| it.replace('_', "").parse().ok()).unwrap_or(f64::NAN);
        let start = crate::wording::offset_in(text, number.unwrap_or(name));
        let span = start..start + number.map_or(0, str::len);
        Setting {
            name: name.to_owned(),
            form,
            amount: Amount { span, ends: [value; 2], unit: String::new() },
        }
    };
    let constants = CONSTANT.captures_iter(text).map(|found| {
        let (_, [name, number]) = found.extract();
        setting(name, Form::Constant, Some(number))
    });
    let options = OPTION.captures_iter(text).map(|found| {
        let (call, [name]) = found.extract();
        let rest = &text[crate::wording::offset_in(text, call) + call.len()..];
        let rest = &rest[..rest.floor_char_boundary(400)];
        let arguments = ["add_argument", "option(", "help"]
            .iter()
            .fold(rest, |rest, end| rest.split(end).next().unwrap_or(rest));
        setting(
            name,
            Form::Option,
            DEFAULT.captures(arguments).map(|found| found.extract::<1>().1[0]),
        )
    });
    constants.chain(options).collect()
}
