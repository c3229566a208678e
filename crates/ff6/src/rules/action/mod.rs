//! Luck inside a fight: what an action does if the battle index (`$BE`) has a given value as it
//! begins (`C2/13D3`). The rules are set out in `docs/ff6/action-rules.md`.
//!
//! An [`ActionScenario`] is what the user wrote, and an [`Action`] is that looked up and checked.

mod attack;
mod checked;
mod command;
mod damage;
mod dice;
mod explain;
mod facts;
mod fighter;
mod flee;
mod hit;
mod kind;
mod limits;
mod look_up;
mod moves;
mod named;
mod outcome;
mod profile;
mod scenario;
mod script;
mod skills;
mod slots;
mod status;
mod steal;
mod strike;
mod summary;
mod victory;
mod want;

pub use checked::Action;
pub use fighter::{FighterKeys, Loot};
pub use flee::{Escape, Flee, Runner, Stop};
pub use hit::StrikeResult;
pub use kind::ActionKind;
pub use moves::{Hand, Move, Special, WeaponEffect};
pub use named::{Named, OrName, ShortForm};
pub use outcome::ActionOutcome;
pub use scenario::ActionScenario;
pub use script::ScriptChoice;
pub use skills::Attempt;
pub use slots::{Prize, Spin};
pub use status::{Element, Elements, Status, Statuses};
pub use steal::Theft;
pub use strike::{AttackOutcome, Counter, Strike, StrikeSource};
pub use summary::Detail;
pub use victory::{BeatenMonster, Ending, MonsterDrop, Rarity, Shadow};
pub use want::Want;

pub(crate) use dice::{Dice, Draw, Purpose, Roll};
pub(crate) use fighter::Fighter;
pub(crate) use limits::left_out;
pub(crate) use profile::Profile;
pub(crate) use slots::{Reels, STOPS};
pub(crate) use strike::MAX_STRIKES;
