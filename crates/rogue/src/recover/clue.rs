//! What a player has seen.

use std::fmt;

use luckwright_core::{Error, Result, text};

use crate::rules::game::{ARROWS, Outfit};
use crate::rules::looks::{Pool, SCROLL_KINDS};
use crate::rules::{Class, NewGame, Title};

/// Longer text is no attempt at a title.
const MAX_TYPED_BYTES: usize = 200;

/// One observation.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Clue(pub(super) Seen);

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Seen {
    Title { text: String, kind: Option<u8> },
    Look(Look),
    Arrows(u8),
}

/// A potion, ring or stick whose kind is known.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Look {
    pub(super) pool: Pool,
    pub(super) look: u8,
    pub(super) kind: u8,
}

impl Clue {
    /// An unread scroll: `cu ha`, or the whole line `A scroll titled 'cu ha'`, in any case.
    ///
    /// # Errors
    /// If the text is empty or far too long. A title that the game cannot make is not an error.
    pub fn title(typed: &str) -> Result<Self> {
        Ok(Self(Seen::Title { text: bare_title(typed)?, kind: None }))
    }

    /// A scroll, potion, ring or stick that has been identified: its appearance, and its name.
    ///
    /// # Errors
    /// If the class has no such appearance or name.
    pub fn identified(class: Class, appearance: &str, name: &str) -> Result<Self> {
        if class == Class::Scroll {
            let text = bare_title(appearance)?;
            return Ok(Self(Seen::Title { text, kind: Some(class.kind_named(name)?) }));
        }
        let pool = Pool::of(class)?;
        let look = pool.look_named(appearance)?;
        Ok(Self(Seen::Look(Look { pool, look, kind: class.kind_named(name)? })))
    }

    /// The arrows in the starting pack.
    pub fn arrows(count: u8) -> Self {
        Self(Seen::Arrows(count))
    }

    /// Whether a player of `game` could have seen this.
    pub fn fits(&self, game: &NewGame) -> bool {
        let outfit =
            Outfit { deal: game.looks.deal, arrows: game.arrows, state: game.state_after_kit };
        Filter::new([self]).is_some_and(|filter| {
            filter.fits_outfit(&outfit) && filter.fits_titles(&game.looks.titles)
        })
    }

    pub(crate) fn is_title(&self) -> bool {
        matches!(self.0, Seen::Title { .. })
    }

    pub(crate) fn of_scroll(title: Title, kind: u8) -> Self {
        Self(Seen::Title { text: title.to_string(), kind: Some(kind) })
    }

    /// Why no game at all can show this.
    pub(super) fn impossible(&self) -> Option<String> {
        match &self.0 {
            Seen::Title { text, .. } => Title::spelled(text).err(),
            Seen::Arrows(count) if !ARROWS.contains(count) => {
                Some(format!("a game starts with {} to {} arrows", ARROWS.start(), ARROWS.end()))
            }
            _ => None,
        }
    }

    /// Whether no game can show both.
    pub(super) fn contradicts(&self, other: &Self) -> bool {
        match (&self.0, &other.0) {
            (Seen::Look(a), Seen::Look(b)) => {
                a.pool == b.pool && (a.look == b.look) != (a.kind == b.kind)
            }
            (Seen::Title { kind: Some(a), .. }, Seen::Title { kind: Some(b), .. }) => {
                a == b && self != other
            }
            (Seen::Arrows(a), Seen::Arrows(b)) => a != b,
            _ => false,
        }
    }
}

fn bare_title(typed: &str) -> Result<String> {
    let wrong =
        |message| Error::new(message).with_help("give one title, such as `xi kam daqe voqxu`");
    if typed.len() > MAX_TYPED_BYTES {
        return Err(wrong(format!("{} is too long for a title", text::quote(typed))));
    }
    let lower = text::as_typed(typed).to_lowercase();
    let rest = match lower.split_once("titled") {
        Some((before, rest)) if before.contains("scroll") => rest,
        _ => &lower,
    };
    let rest = rest.trim_matches(|c: char| c.is_whitespace() || "'\"`.,".contains(c));
    if rest.is_empty() {
        return Err(wrong("the title is empty".to_owned()));
    }
    Ok(text::printable(&rest.split_whitespace().collect::<Vec<_>>().join(" ")))
}

impl fmt::Display for Clue {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = |class: Class, kind: u8| class.kinds()[usize::from(kind)].name;
        match self.0 {
            Seen::Title { ref text, kind: None } => write!(f, "title '{text}'"),
            Seen::Title { ref text, kind: Some(kind) } => {
                write!(f, "title '{text}' = {}", name(Class::Scroll, kind))
            }
            Seen::Look(Look { pool, look, kind }) => {
                write!(f, "{} = {}", pool.full_name(look), name(pool.class(), kind))
            }
            Seen::Arrows(count) => write!(f, "{count} arrows"),
        }
    }
}

/// Clues sorted for testing many seeds.
#[derive(Default)]
pub(super) struct Filter {
    /// Longest first, since a long title says most.
    pub(super) titles: Vec<(Title, Option<u8>)>,
    /// In the order in which the game deals them.
    pub(super) looks: Vec<Look>,
    pub(super) arrows: Option<u8>,
}

impl Filter {
    /// Gives nothing if a title is impossible.
    pub(super) fn new<'a>(clues: impl IntoIterator<Item = &'a Clue>) -> Option<Self> {
        let mut filter = Self::default();
        for clue in clues {
            match clue.0 {
                Seen::Title { ref text, kind } => {
                    filter.titles.push((Title::spelled(text).ok()?, kind))
                }
                Seen::Look(look) => filter.looks.push(look),
                Seen::Arrows(count) => filter.arrows = Some(count),
            }
        }
        filter.titles.sort_by_key(|(title, _)| std::cmp::Reverse(title.shape()));
        filter.looks.sort_by_key(|look| (look.pool, look.kind));
        Some(filter)
    }

    pub(super) fn fits_outfit(&self, outfit: &Outfit) -> bool {
        let dealt =
            |seen: &Look| outfit.deal[seen.pool as usize][usize::from(seen.kind)] == seen.look;
        self.looks.iter().all(dealt) && self.arrows.is_none_or(|arrows| arrows == outfit.arrows)
    }

    pub(super) fn fits_titles(&self, titles: &[Title; SCROLL_KINDS]) -> bool {
        self.fits_titles_but(titles, None)
    }

    pub(super) fn fits_titles_but(
        &self,
        titles: &[Title; SCROLL_KINDS],
        but: Option<Title>,
    ) -> bool {
        self.titles.iter().filter(|seen| Some(seen.0) != but).all(|(title, kind)| match kind {
            Some(kind) => titles[usize::from(*kind)] == *title,
            None => titles.contains(title),
        })
    }
}
