//! A list in one flag, as people type it or paste it from a forum.

use luckwright_core::{Error, Result, text};

/// The items of one use of a flag. Clap takes a bare `Vec` for a flag that is given several times.
#[derive(Clone, Debug)]
pub(crate) struct List<T>(pub(crate) Vec<T>);

impl<T> List<T> {
    /// Refuses an empty one, which would pass for a flag that was not given.
    pub(crate) fn new(items: Vec<T>) -> Result<Self> {
        if items.is_empty() { Err(Error::new("the list is empty")) } else { Ok(Self(items)) }
    }

    /// Items with commas, semicolons or line ends between.
    pub(crate) fn of_phrases(typed: &str, parse: impl Fn(&str) -> Result<T>) -> Result<Self> {
        Self::new(phrases(typed).iter().map(|phrase| parse(phrase)).collect::<Result<_>>()?)
    }

    /// Items that hold no space, so that spaces part them too; `x = 3` is one item.
    pub(crate) fn of_words(typed: &str, parse: impl Fn(&str) -> Result<T>) -> Result<Self> {
        let mut items = Vec::new();
        for phrase in phrases(typed) {
            let closed = phrase.split('=').map(str::trim).collect::<Vec<_>>().join("=");
            for word in closed.split_whitespace() {
                items.push(parse(word)?);
            }
        }
        Self::new(items)
    }

    /// The items of every use of a flag.
    pub(crate) fn join(lists: Vec<Self>) -> Vec<T> {
        lists.into_iter().flat_map(|list| list.0).collect()
    }
}

fn phrases(typed: &str) -> Vec<String> {
    let plain = text::as_typed(typed);
    let is_around = |c: char| c.is_whitespace() || "\"'`[]".contains(c);
    let parts = plain.split([',', ';', '\n']).map(|part| part.trim_matches(is_around));
    parts.filter(|part| !part.is_empty()).map(str::to_owned).collect()
}
