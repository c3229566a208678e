//! The start of a battle (`C2/23ED`), which the frame counter alone decides.
//!
//! A battle always has ten *entities*: 0-3 are the party's slots, top to bottom, and 4-9 the
//! monsters' slots.

pub(crate) mod approach;
mod cast;
mod condition;
mod draw;
mod explain;
mod fight;
mod frame;
mod grammar;
mod guest;
mod lineup;
mod look_up;
mod predicate;
pub(crate) mod running;
mod scenario;
pub(crate) mod staging;
pub(crate) mod start_up;
mod status;

pub use approach::BattlePlace;
pub use cast::{BattleType, Formation, Member, Monster};
pub use condition::Conditions;
pub use draw::{Draw, Purpose};
pub use fight::Fight;
pub use frame::Frame;
pub use guest::Guest;
pub use lineup::{Entity, Lineup};
pub use scenario::{FormationChoice, Scenario};
pub use start_up::StartUp;
pub use status::Status;

pub(crate) use cast::{ACTOR_NAMES, is_default};
pub(crate) use status::Statuses;

/// The party's slots, which are entities 0-3.
pub const PARTY_SLOTS: usize = 4;
/// The monsters' slots, which are entities 4-9.
pub const MONSTER_SLOTS: usize = 6;
/// The slots of both sides.
pub const ENTITIES: usize = PARTY_SLOTS + MONSTER_SLOTS;
