//! The made-up titles of scrolls.

use std::fmt;

use luckwright_core::Trace;

use crate::rules::dice::{Dice, Draw};

/// The most characters in a title.
pub(crate) const MAX_CHARS: usize = 19;

/// The shortest title that can have been cut off in mid-word.
const MIN_CUT_CHARS: usize = 16;

const CONSONANTS: [char; 21] = [
    'b', 'c', 'd', 'f', 'g', 'h', 'j', 'k', 'l', 'm', 'n', 'p', 'q', 'r', 's', 't', 'v', 'w', 'x',
    'y', 'z',
];
const VOWELS: [char; 5] = ['a', 'e', 'i', 'o', 'u'];

/// For each letter of a title, the number of the draw that chose it.
pub(crate) type Sources = [u16; MAX_CHARS + 1];

/// The title of a scroll: up to 19 lower-case letters and spaces.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Title {
    /// Zero past the end. The spare byte holds the last word's space until that is removed.
    text: [u8; MAX_CHARS + 1],
    length: u8,
}

impl Title {
    /// Draws one title. `draws` counts the draws of all the titles so far.
    pub(crate) fn draw(dice: &mut Dice<'_, impl Trace<Draw>>, draws: &mut u16) -> (Self, Sources) {
        *draws += 1;
        let (mut title, mut sources) = (Self::default(), Sources::default());
        'title: for _ in 0..dice.rnd(4, "words - 2") + 2 {
            *draws += 1;
            for _ in 0..=dice.rnd(2, "syllables - 1") {
                let start = *draws;
                *draws += 4;
                let last = CONSONANTS[usize::from(dice.pick(&CONSONANTS, "last letter"))];
                let length = 2 + usize::from(dice.pick(&["no", "yes"], "keep the last letter"));
                let vowel = VOWELS[usize::from(dice.pick(&VOWELS, "vowel"))];
                let first = CONSONANTS[usize::from(dice.pick(&CONSONANTS, "first letter"))];
                if usize::from(title.length) + length > MAX_CHARS {
                    break 'title;
                }
                for &(letter, draw) in &[(first, 3), (vowel, 2), (last, 0)][..length] {
                    sources[usize::from(title.length)] = start + draw;
                    title.push(letter as u8);
                }
            }
            title.push(b' ');
        }
        // Meant for the last space, this takes a letter from a title that was cut in mid-word.
        title.length -= 1;
        title.text[usize::from(title.length)] = 0;
        (title, sources)
    }

    /// The title with exactly this text, or why the game cannot make it.
    pub(crate) fn spelled(text: &str) -> Result<Self, String> {
        if let Some(other) = text.chars().find(|&c| !c.is_ascii_lowercase() && c != ' ') {
            return Err(format!("titles have only letters, not `{}`", other.escape_debug()));
        }
        if text.len() > MAX_CHARS {
            return Err(format!("titles have at most {MAX_CHARS} characters, not {}", text.len()));
        }
        let words: Vec<&str> = text.split(' ').collect();
        if !(2..=5).contains(&words.len()) {
            return Err(format!("titles have 2 to 5 words, not {}", words.len()));
        }
        let may_be_cut = (MIN_CUT_CHARS..MAX_CHARS).contains(&text.len());
        for (number, word) in (1..).zip(&words) {
            let pattern: String =
                word.bytes().map(|b| if is_vowel(b) { 'v' } else { 'c' }).collect();
            let whole = ["cv", "cvc", "cvcv", "cvccv", "cvcvc", "cvccvc"].contains(&&*pattern);
            if !(whole || pattern == "c" && may_be_cut && number == words.len()) {
                return Err(format!("`{word}` is not one or two syllables like `ka` or `kam`"));
            }
        }
        let mut title = Self::default();
        text.bytes().for_each(|byte| title.push(byte));
        Ok(title)
    }

    /// Where the consonants, vowels and spaces are, two bits each.
    pub(crate) fn shape(&self) -> u64 {
        let class = |byte| if byte == b' ' { 1 } else { 2 + u64::from(is_vowel(byte)) };
        self.bytes().iter().fold(0, |shape, &byte| shape << 2 | class(byte))
    }

    /// For each letter: its position, and the range and value of the draw that gives it.
    pub(crate) fn letter_draws(&self) -> impl Iterator<Item = (usize, u8, u8)> {
        self.bytes().iter().enumerate().filter_map(|(at, &byte)| {
            let list: &[char] = if is_vowel(byte) { &VOWELS } else { &CONSONANTS };
            let value = list.iter().position(|&letter| letter as u8 == byte)?;
            Some((at, list.len() as u8, value as u8))
        })
    }

    fn bytes(&self) -> &[u8] {
        &self.text[..self.length.into()]
    }

    fn push(&mut self, byte: u8) {
        self.text[usize::from(self.length)] = byte;
        self.length += 1;
    }
}

fn is_vowel(byte: u8) -> bool {
    VOWELS.contains(&byte.into())
}

impl fmt::Display for Title {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&String::from_utf8_lossy(self.bytes()))
    }
}
