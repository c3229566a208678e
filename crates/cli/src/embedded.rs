//! The page and the example files. A debug build reads them from the checkout, so that a change
//! shows at once.

use std::borrow::Cow;
use std::collections::BTreeMap;

use luckwright_core::{Result, names};
use rust_embed::Embed;

#[derive(Embed)]
#[folder = "web"]
struct Page;

#[derive(Embed)]
#[folder = "scenarios"]
struct Examples;

/// A file of the page, by its path from `web/`. Only a listed path is ever opened.
pub(crate) fn page_file(path: &str) -> Option<Cow<'static, [u8]>> {
    Some(Page::get(&Page::iter().find(|listed| listed == path)?)?.data)
}

/// Every example's text, by name. Each opens with a comment line that says what it is.
pub(crate) fn examples() -> BTreeMap<String, String> {
    let example = |path: Cow<'_, str>| {
        let text = String::from_utf8(Examples::get(&path)?.data.into_owned()).ok()?;
        Some((path.strip_suffix(".toml")?.to_owned(), text))
    };
    Examples::iter().filter_map(example).collect()
}

pub(crate) fn example(name: &str) -> Result<String> {
    let all = examples();
    names::lookup("example", name, all.iter().map(|(name, text)| (name.as_str(), text))).cloned()
}
