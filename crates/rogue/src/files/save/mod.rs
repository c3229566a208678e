//! Saved games, and `rogue.dat`: both are the game's data area, a saved game with a signature in
//! front.

mod contents;
mod data;
mod item;

use luckwright_core::{Error, Result, text};

pub(crate) use self::contents::{Contents, SavedMonster};
use self::data::{Data, damaged};
#[doc(hidden)]
pub use self::item::SavedItem;
use crate::generator::Rng;
use crate::recover;
use crate::rules::combat::Player;
use crate::rules::level::Spot;
use crate::rules::level::map::{self, Grid};
use crate::rules::looks::{Looks, Pool};
use crate::rules::{Build, Class, Seed};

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
const IDENTIFIED: [usize; 4] = [0x05FE, 0x060D, 0x061B, 0x0629];
const DEPTH: usize = 0x0D91;
const GOLD: usize = 0x0D92;
const PLAYER: usize = 0x10DC;
const NAME: usize = 0x14B0;
const STATE: usize = 0x2DE0;

/// A name is read up to its zero byte, or this far.
const MAX_NAME_BYTES: usize = 24;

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
    pub(crate) contents: Contents,
    /// The build that its pointers betray, if any.
    program: Option<Build>,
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
        let data = data_of(bytes)?;
        let player = Spot(data.0[PLAYER], data.0[PLAYER + 1]);
        if !player.is_on_map() {
            return Err(damaged("the player is off the map"));
        }
        let identified = std::array::from_fn(|class| {
            let flags = &data.0[IDENTIFIED[class]..][..Class::DISGUISED[class].kinds().len()];
            (0..).zip(flags).filter(|&(_, &flag)| flag != 0).map(|(kind, _)| kind).collect()
        });
        let [colours, stones, materials] = Pool::ALL.map(|pool| data.deal(pool));
        let looks = Looks { titles: data.titles()?, deal: [colours?, stones?, materials?] };
        let cells = data.cells();
        Ok(Self {
            name: text::printable(&data.text(NAME, MAX_NAME_BYTES)),
            depth: data.0[DEPTH],
            gold: data.word(GOLD),
            player,
            state: Rng::new(std::array::from_fn(|i| data.0[STATE + i])),
            debug_flag: data.0[DATA_DEBUG_FLAG],
            program: data.build(looks.deal[Pool::Colours as usize][0]),
            looks,
            identified,
            contents: Contents::read(&data, &cells),
            cells,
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
        recover::seed_of(&self.looks)
    }

    /// The build that wrote it, where that can be told. `seed` is its own.
    pub(crate) fn build(&self, seed: Option<Seed>) -> Option<Build> {
        seed.map(|seed| seed.build).or(self.program)
    }

    /// The character, with what they have in use.
    pub(crate) fn character(&self) -> Player {
        Player { gold: self.gold, ..self.contents.character }
    }

    /// Where the stairs are.
    pub(crate) fn stairs(&self) -> Option<Spot> {
        Spot::all().find(|&spot| self.cells[spot] == map::STAIRS as u8)
    }

    /// The traps that the player has found, which the map shows.
    pub(crate) fn found_traps(&self) -> impl Iterator<Item = Spot> {
        Spot::all().filter(|&spot| self.cells[spot] == map::TRAP as u8)
    }

    /// The map with the player, the monsters and all that is hidden.
    pub(crate) fn full_view(&self) -> Vec<String> {
        let Contents { secret_doors, traps, monsters, .. } = &self.contents;
        let mut cells = self.cells.clone();
        secret_doors.iter().for_each(|&door| cells[door] = map::SECRET_DOOR as u8);
        traps.iter().for_each(|&(spot, _)| cells[spot] = map::TRAP as u8);
        monsters.iter().for_each(|one| cells[one.spot] = one.species.letter as u8);
        cells[self.player] = map::PLAYER as u8;
        cells.rows()
    }
}

fn data_of(bytes: &[u8]) -> Result<Data<'_>> {
    if !is_save(bytes) {
        return Err(Error::new("this is not a saved game of Rogue: it lacks the signature")
            .with_help("give the file that the game's S command writes, usually rogue.sav"));
    }
    let Some(data) = bytes.get(SIGNATURE.len()..SAVE_BYTES).map(Data) else {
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
