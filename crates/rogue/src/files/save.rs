//! Saved games, and `rogue.dat`: both are the game's data area, a saved game with a signature in
//! front.

use luckwright_core::{Error, Result, Silent, text};

use crate::generator::Rng;
use crate::recover::{self, Clue, Scope};
use crate::rules::level::Spot;
use crate::rules::level::map;
use crate::rules::level::map::{COLUMNS, Grid, LAST_ROW};
use crate::rules::looks::{KINDS, Looks, MATERIALS, Pool, SCROLL_KINDS};
use crate::rules::{Class, NewGame, Seed, Title};

const SIGNATURE: &[u8; 50] = b"Mike Leber, Ron Miller, James Long, Ed Rosenzweig\0";

/// The size of the data area, and so of `rogue.dat`.
pub const DATA_BYTES: usize = 24_138;

/// The size of a saved game.
pub const SAVE_BYTES: usize = SIGNATURE.len() + DATA_BYTES;

/// Where `rogue.dat` has the debug flag.
pub const DATA_DEBUG_FLAG: usize = 0x26BC;

/// Where a saved game has the debug flag.
pub const SAVE_DEBUG_FLAG: usize = SIGNATURE.len() + DATA_DEBUG_FLAG;

// Addresses in the data area.
const VERSION: usize = 0x0020;
const IDENTIFIED: [usize; 4] = [0x05FE, 0x060D, 0x061B, 0x0629];
const TITLES: usize = 0x0642;
const NAME_POINTERS: [usize; 3] = [0x077D, 0x0799, 0x07B5];
const FORM_POINTERS: usize = 0x07D1;
const IN_USE: [usize; 3] = [0x4A02, 0x4A3F, 0x4A5D];
const WAND: u16 = 0x4A85;
const STAFF: u16 = 0x4A8A;
const DEPTH: usize = 0x0D91;
const GOLD: usize = 0x0D92;
const PLAYER: usize = 0x10DC;
const NAME: usize = 0x14B0;
const STATE: usize = 0x2DE0;
const MAP: usize = 0x4B84;

/// Three titles leave one seed, as a rule.
const SEEDS_TRIED: usize = 100;

const TITLE_BYTES: usize = 21;

/// A name is read up to its zero byte, or this far.
const MAX_NAME_BYTES: usize = 24;

/// The symbols that map bytes from `$C1` up stand for.
const SYMBOLS: &[u8; 21] = b"8:#-|++++/$%~?^*o!=\"&";

/// What a saved game holds.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Save {
    /// The player's name, without control characters.
    pub name: String,
    /// The level the player is on.
    pub depth: u8,
    /// The purse.
    pub gold: u16,
    /// Where the player stands.
    pub player: Spot,
    /// The generator when the game was saved. A restore stirs the clock into it.
    pub state: Rng,
    /// Not 0 if the debug mode is unlocked.
    pub debug_flag: u8,
    /// What each kind of item looks like.
    pub looks: Looks,
    identified: [Vec<u8>; 4],
    cells: Grid<u8>,
}

/// Whether the bytes start as a saved game does, even one that is cut off.
pub fn is_save(bytes: &[u8]) -> bool {
    !bytes.is_empty() && bytes.iter().zip(SIGNATURE).all(|(own, wanted)| own == wanted)
}

/// Whether the bytes have the size and the version of `rogue.dat`.
pub fn is_data_file(bytes: &[u8]) -> bool {
    bytes.len() == DATA_BYTES && !is_save(bytes) && Data(bytes).version() == [1, 0]
}

impl Save {
    /// Reads a saved game. Padding after its end is ignored.
    ///
    /// # Errors
    /// If the bytes are no saved game, or it is cut off or damaged.
    pub fn read(bytes: &[u8]) -> Result<Self> {
        let data = Data::of_save(bytes)?;
        let player = Spot(data.0[PLAYER], data.0[PLAYER + 1]);
        if player.0 >= COLUMNS || !(1..=LAST_ROW).contains(&player.1) {
            return Err(damaged("the player is off the map"));
        }
        let identified = std::array::from_fn(|class| {
            let flags = &data.0[IDENTIFIED[class]..][..Class::DISGUISED[class].kinds().len()];
            (0..).zip(flags).filter(|&(_, &flag)| flag != 0).map(|(kind, _)| kind).collect()
        });
        let [colours, stones, materials] = Pool::ALL.map(|pool| data.deal(pool));
        Ok(Self {
            name: text::printable(&data.text(NAME, MAX_NAME_BYTES)),
            depth: data.0[DEPTH],
            gold: data.word(GOLD),
            player,
            state: Rng::new(std::array::from_fn(|i| data.0[STATE + i])),
            debug_flag: data.0[DATA_DEBUG_FLAG],
            looks: Looks { titles: data.titles()?, deal: [colours?, stones?, materials?] },
            identified,
            cells: data.cells(),
        })
    }

    /// The kinds of `class` that the player has identified.
    pub fn identified(&self, class: Class) -> &[u8] {
        let at = Class::DISGUISED.iter().position(|&disguised| disguised == class);
        at.map_or(&[], |at| &self.identified[at])
    }

    /// Rows 1 to 21 of the level, seen or not. Monsters and hidden traps are not part of it.
    pub fn map(&self) -> Vec<String> {
        self.cells.rows()
    }

    /// The map with the player on it.
    pub fn view(&self) -> Vec<String> {
        let mut cells = self.cells.clone();
        cells[self.player] = map::PLAYER as u8;
        cells.rows()
    }

    /// The seed that this game started from, if it is one of user 0 in a known build.
    pub fn seed(&self) -> Option<Seed> {
        let clues: Vec<Clue> =
            (0..3).zip(self.looks.titles).map(|(k, t)| Clue::of_scroll(t, k)).collect();
        let seeds = recover::recover(&clues, &Scope::default(), SEEDS_TRIED, &Silent).ok()?.seeds;
        seeds.into_iter().find(|&seed| NewGame::start(seed).looks == self.looks)
    }
}

/// The whole data area.
struct Data<'a>(&'a [u8]);

impl<'a> Data<'a> {
    fn of_save(bytes: &'a [u8]) -> Result<Self> {
        if !is_save(bytes) {
            return Err(Error::new("this is not a saved game of Rogue: it lacks the signature")
                .with_help("give the file that the game's S command writes, usually rogue.sav"));
        }
        let Some(data) = bytes.get(SIGNATURE.len()..SAVE_BYTES).map(Self) else {
            let size = bytes.len();
            return Err(Error::new(format!(
                "the saved game is cut off at {size} of {SAVE_BYTES} bytes"
            ))
            .with_help("copy it from its disk again"));
        };
        match data.version() {
            [1, 0] => Ok(data),
            [major, minor] => Err(Error::new(format!(
                "the saved game is of version {major}.{minor}, and only 1.0 is known"
            ))),
        }
    }

    fn version(&self) -> [u8; 2] {
        self.word(VERSION).to_be_bytes()
    }

    fn word(&self, address: usize) -> u16 {
        u16::from_be_bytes([self.0[address], self.0[address + 1]])
    }

    fn text(&self, address: usize, most: usize) -> String {
        let bytes = self.0[address..][..most].iter().take_while(|&&byte| byte != 0);
        bytes.map(|&byte| char::from(byte)).collect()
    }

    fn titles(&self) -> Result<[Title; SCROLL_KINDS]> {
        let mut titles = [Title::default(); _];
        for (kind, title) in titles.iter_mut().enumerate() {
            *title = Title::spelled(&self.text(TITLES + kind * TITLE_BYTES, TITLE_BYTES)).map_err(
                |_| damaged(&format!("scroll {kind:x} has no title that the game makes")),
            )?;
        }
        Ok(titles)
    }

    /// The name pointers aim into the program, so they differ between builds. But names lie in
    /// list order in every build: the lowest pointer is the first name in use, and so on.
    fn deal(&self, pool: Pool) -> Result<[u8; KINDS]> {
        let wrong = || damaged(&format!("its table of {}s does not add up", pool.class()));
        let mut pointers = Vec::new();
        for kind in 0..KINDS {
            let is_staff = match self.word(FORM_POINTERS + 2 * kind) {
                _ if pool != Pool::Materials => false,
                WAND => false,
                STAFF => true,
                _ => return Err(wrong()),
            };
            pointers.push((is_staff, self.word(NAME_POINTERS[pool as usize] + 2 * kind), kind));
        }
        pointers.sort_unstable();
        let flags = &self.0[IN_USE[pool as usize]..];
        let in_use: Vec<u8> =
            (0..pool.size()).filter(|&look| flags[usize::from(look)] != 0).collect();
        let repeats = pointers.windows(2).any(|pair| pair[0].1 == pair[1].1);
        if in_use.len() != KINDS || repeats {
            return Err(wrong());
        }
        let mut looks = [0; KINDS];
        for ((is_staff, _, kind), look) in pointers.into_iter().zip(in_use) {
            if is_staff != (pool == Pool::Materials && look >= MATERIALS) {
                return Err(wrong());
            }
            looks[kind] = look;
        }
        Ok(looks)
    }

    /// A byte that is no known symbol shows as `.`.
    fn cells(&self) -> Grid<u8> {
        let mut cells = Grid::filled(b' ');
        let spots = (0..COLUMNS).flat_map(|x| (1..=LAST_ROW).map(move |y| Spot(x, y)));
        for (spot, &byte) in spots.zip(&self.0[MAP..]).filter(|&(_, &byte)| byte != b' ') {
            cells[spot] = *SYMBOLS.get(usize::from(byte.wrapping_sub(0xC1))).unwrap_or(&b'.');
        }
        cells
    }
}

fn damaged(how: &str) -> Error {
    Error::new(format!("the saved game is damaged: {how}")).with_help("copy it from its disk again")
}
