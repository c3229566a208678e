//! `ff6.script`: a Lua overlay that needs nothing but the emulator.

use luckwright_core::{Error, Evidence, Locate, Progress, Result};
use luckwright_request::Request;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::action::ActionTable;
use crate::odds::battle::OPENINGS;
use crate::ops::WithFiles;
use crate::rules::Rules;
use crate::rules::action::ActionScenario;
use crate::rules::battle::{Conditions, Fight, Formation, Lineup};

const HEADER: &str = "\
-- Luckwright's overlay for Final Fantasy VI (US): the next battles, and how the first of them
-- starts for each press of the pad. P is preemptive, S side, B back and X pincer.
-- It only reads the game, and takes every table from the running ROM. Licence: MIT OR Apache-2.0.
";
const DEFAULT_WANT: &str = "preemptive or side";

/// An emulator that runs Lua.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Emulator {
    /// BizHawk 2.9 or later.
    BizHawk,
    /// Mesen 2.
    Mesen,
    /// MAME's `snes` machine.
    Mame,
}

/// A Lua script that draws the next battle, and when to press for it, over the game.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ScriptRequest {
    /// Where it is to run.
    pub emulator: Emulator,
    /// The frames from setting off until the game samples the counter, in place of the game's own.
    pub offset: Option<i32>,
    /// The openings to say when to press for, as conditions; `preemptive or side` by default.
    #[serde(default)]
    pub want: Vec<String>,
    /// A file for the script to record the game to, as `ff6.record` reads it. The script opens it,
    /// on the computer where it runs.
    pub record: Option<String>,
    /// An action whose 256 outcomes the script shows in battle, with the files that it needs.
    pub action: Option<WithFiles<ActionScenario>>,
}

/// The reply to [`ScriptRequest`].
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct ScriptReply {
    /// The script's text.
    pub lua: String,
    /// How what it draws is known.
    pub evidence: Evidence,
    /// What to know before trusting it.
    pub notes: Vec<String>,
}

impl Request for ScriptRequest {
    const OP: &'static str = "ff6.script";
    type Reply = ScriptReply;

    fn answer(self, _: &dyn Progress) -> Result<ScriptReply> {
        let host = match self.emulator {
            Emulator::BizHawk => include_str!("lua/bizhawk.lua"),
            Emulator::Mesen => include_str!("lua/mesen.lua"),
            Emulator::Mame => include_str!("lua/mame.lua"),
        };
        // Each file becomes a function, and so keeps its own locals and takes its own arguments.
        let parts = [
            ("host", host),
            ("battle", include_str!("lua/battle.lua")),
            ("field", include_str!("lua/field.lua")),
            ("game", include_str!("lua/game.lua")),
            ("timing", include_str!("lua/timing.lua")),
            ("recorder", include_str!("lua/recorder.lua")),
            ("overlay", include_str!("lua/overlay.lua")),
        ];
        let parts =
            parts.map(|(name, code)| format!("local function {name}_part(...)\n{code}end\n\n"));
        let offset = self.offset.map_or("nil".to_owned(), |offset| offset.to_string());
        let want = wanted_openings(&self.want).at("want")?;
        let record = self.record.as_deref().map_or("nil".to_owned(), lua_string);
        let table = self.action.as_ref().map(action_table).transpose().at("action")?;
        let action = table.as_ref().map_or("nil".to_owned(), outcomes_in_lua);
        let lua = format!(
            "{HEADER}\nlocal settings = {{\n  \
             -- The frames from setting off on the last step until the game samples its frame\n  \
             -- counter, for a hack that has changed them.\n  \
             offset = {offset},\n  \
             -- The openings to say when to press for.\n  \
             want = {{ {want} }},\n  \
             -- The file to record the game to.\n  \
             record = {record},\n  \
             -- An action's outcome, and whether it is wanted, by the index as it is confirmed.\n  \
             action = {action},\n\
             }}\n\n{}\
             overlay_part(host_part(), battle_part(), field_part(), game_part, timing_part, \
             recorder_part, settings)\n",
            parts.concat()
        );
        let evidence = table.as_ref().map_or(Evidence::OriginalCode, ActionTable::evidence);
        let notes =
            table.iter().flat_map(|table| table.notes().into_iter().chain(table.obstacle()));
        Ok(ScriptReply { lua, evidence, notes: notes.collect() })
    }
}

fn action_table(request: &WithFiles<ActionScenario>) -> Result<ActionTable> {
    let game = request.game()?;
    let work_ram = game.work_ram.as_ref().map(|work_ram| work_ram.bytes());
    ActionTable::new(&request.subject, game.rom.as_ref(), game.save.as_ref(), work_ram)
}

fn outcomes_in_lua(table: &ActionTable) -> String {
    let row = |index: u8| {
        let wanted = if table.is_wanted(index) { ", wanted = true" } else { "" };
        format!("    [{index}] = {{ words = {}{wanted} }},\n", lua_string(&table.words(index)))
    };
    let rows: String = (0..=u8::MAX).map(row).collect();
    format!("{{\n    title = {},\n{rows}  }}", lua_string(&table.title()))
}

/// The keys of a Lua table: `["front, preemptive"] = true`.
fn wanted_openings(want: &[String]) -> Result<String> {
    let anyone = vec![Lineup::new(Vec::new(), Formation::default())?];
    let fight = Fight::new(&Rules::ORIGINAL, anyone, 1)?;
    let default = [DEFAULT_WANT.to_owned()];
    let only_openings = |error: Error| {
        error.with_help(
            "the overlay knows front, back, pincer, side and preemptive, joined by not, and, or",
        )
    };
    let want = Conditions::parse(&fight, if want.is_empty() { &default } else { want })
        .map_err(only_openings)?;
    let mut keys = Vec::new();
    for (name, battle_type, preemptive) in OPENINGS {
        let holds = want.hold_for_opening(battle_type, preemptive);
        let beyond = || only_openings(Error::new("a condition asks for more than the opening"));
        if holds.ok_or_else(beyond)? {
            keys.push(format!("[\"{}\"] = true", name.trim_end_matches(", not preemptive")));
        }
    }
    if keys.is_empty() {
        return Err(Error::new("no battle can open so"));
    }
    Ok(keys.join(", "))
}

/// Any text as a Lua string. A byte that could mean something else there is written by its number.
fn lua_string(text: &str) -> String {
    let escaped = |byte: u8| match byte {
        b' '..=b'~' if !b"\"\\".contains(&byte) => char::from(byte).to_string(),
        _ => format!("\\{byte:03}"),
    };
    format!("\"{}\"", text.bytes().map(escaped).collect::<String>())
}
