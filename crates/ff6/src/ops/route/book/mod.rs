//! `ff6.book`: all that a runner needs for any seed, as one file that prints.

mod layout;
mod telling;

use luckwright_core::words::counted;
use luckwright_core::{Error, Progress, Result};
use luckwright_request::Request;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::plan::PlanRequest;
use super::seeds::{PlanSeedsReply, Restart, Restarts, SeedPlan, plan_all};
use super::sheet::{self, BattleView, LegView};
use crate::plan::route::{Plan, Planner};
use crate::rules::field::ground::{Action, Pack};
use crate::rules::field::{Course, Start};
use layout::{Block, Cell};

/// The battles of one seed's sheet. With 256 of them, a book then stays under some 100 MB.
const MAX_BATTLES: usize = 2000;

/// The kind of file that a book is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum BookFormat {
    /// One web page, which needs no other file.
    #[default]
    #[serde(alias = "htm")]
    Html,
    /// For a wiki or a repository.
    #[serde(alias = "md")]
    Markdown,
}

/// A route's book: how to tell the seed, the resets worth making, and each seed's sheet.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub struct BookRequest {
    /// The kind of file; HTML by default.
    #[serde(default)]
    pub format: BookFormat,
    /// The route. Of its start, only the danger is used.
    #[serde(rename = "...")]
    #[schemars(flatten)]
    pub plan: PlanRequest,
}

/// The reply to [`BookRequest`].
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct BookReply {
    /// The file.
    pub text: String,
    /// The ranking that it was made from.
    #[serde(flatten)]
    pub ranking: PlanSeedsReply,
}

impl Request for BookRequest {
    const OP: &'static str = "ff6.book";
    type Reply = BookReply;

    fn answer(self, progress: &dyn Progress) -> Result<BookReply> {
        let route = &self.plan.route;
        let prepared = route.prepare()?;
        let course = &prepared.course;
        let planner = route.planner(course)?;
        check_length(&planner.straight(Start::seeded(0, prepared.start.state.danger)))?;
        let sheet = |start: Start, plan: &Plan| {
            check_length(plan).map(|()| seed_sheet(&planner, course, start, plan))
        };
        let (ranking, sheets) = plan_all(&self.plan, &prepared, &planner, progress, sheet)?;

        let mut by_seed: Vec<&SeedPlan> = ranking.seeds.iter().collect();
        by_seed.sort_by_key(|row| row.seed);
        let restarts = Restarts::new(route.subject.costs.as_ref(), &ranking.seeds);
        let title = route.subject.title.as_deref().unwrap_or("A step route");
        let mut blocks = opening(&ranking);
        blocks.extend(telling::chapter(course, ranking.danger));
        blocks.extend(resets_chapter(&restarts, &by_seed, ranking.danger));
        blocks.extend([Block::Chapter("The sheets"), Block::Text(SHEETS.to_owned())]);
        for (row, sheet) in by_seed.iter().zip(sheets) {
            let none = || {
                vec![Block::Text(format!(
                    "No plan exists: {}.",
                    row.no_answer.as_deref().unwrap_or_default()
                ))]
            };
            blocks.push(Block::Sheet(row.seed, sheet.transpose()?.unwrap_or_else(none)));
        }
        let text = match self.format {
            BookFormat::Html => layout::html(title, &blocks),
            BookFormat::Markdown => layout::markdown(title, &blocks),
        };
        Ok(BookReply { text, ranking })
    }
}

fn check_length(plan: &Plan) -> Result<()> {
    if plan.encounters.len() <= MAX_BATTLES {
        return Ok(());
    }
    let error = Error::limit(format!("a sheet of a book may have at most {MAX_BATTLES} battles"));
    Err(error.with_help("split the route at a load").at("legs"))
}

const SHEETS: &str = "A sheet lists each leg that has something to do or a battle that can vary. \
    Walk the others straight. Steps are counted from the start of their leg, extra ones included.";

fn opening(ranking: &PlanSeedsReply) -> Vec<Block> {
    let evidence = ranking.evidence;
    let mut lines = vec![format!(
        "A plan for each of the 256 seeds. Find your seed, make any resets that are worth it, and \
         follow the sheet of the seed that you end on. Everything here starts just after a load or \
         a new game, with danger {}. Costs are in frames, 60 to a second.",
        ranking.danger
    )];
    let planned: Vec<(u8, u64)> =
        ranking.seeds.iter().filter_map(|row| Some((row.seed, row.cost?))).collect();
    if let (Some((seed, least)), Some((_, most))) = (planned.first(), planned.last()) {
        let (least, most) = (sheet::duration(*least), sheet::duration(*most));
        lines.push(format!("The best is seed {seed}, at {least}; the worst costs {most}."));
    }
    if planned.len() < 256 {
        lines.push(format!("There is no plan from {}.", counted(256 - planned.len(), "seed")));
    }
    lines.extend(ranking.notes.iter().map(|note| format!("Note: {note}.")));
    lines.push(format!("Evidence: {evidence} ({}).", evidence.meaning()));
    lines.into_iter().map(Block::Text).collect()
}

fn resets_chapter(restarts: &Restarts, by_seed: &[&SeedPlan], danger: u16) -> Vec<Block> {
    let advice = |restart: Option<Restart>| match restart {
        Some(restart) => Cell::Link(restart.advice, restart.way.seed),
        None => Cell::Text(String::new()),
    };
    let number =
        |value: Option<u64>| Cell::Text(value.map(|value| value.to_string()).unwrap_or_default());
    let row = |row: &&SeedPlan| {
        let saved = row.resets.as_ref().zip(row.cost).map(|(restart, cost)| cost - restart.total);
        vec![
            Cell::Seeds(vec![row.seed]),
            number(row.rank.map(|rank| rank as u64)),
            row.cost.map_or(Cell::Text("no plan".to_owned()), |cost| number(Some(cost))),
            row.resets
                .clone()
                .map_or(Cell::Text("none".to_owned()), |restart| advice(Some(restart))),
            number(saved),
            advice(restarts.best(row.seed)),
            advice(restarts.to_best_seed(row.seed)),
        ]
    };
    let allowance = restarts.allowance;
    vec![
        Block::Chapter("The resets worth making"),
        Block::Text(format!(
            "A reset goes on to load the game, adds 14 to the seed and costs {}. A half reset goes \
             only as far as the load screen, adds 1 and costs {}. Make the half resets first. \
             Resets do not move the seed until some game has been saved.",
            counted(allowance.reset_cost, "frame"),
            counted(allowance.half_reset_cost, "frame")
        )),
        Block::Text(
            "\"Just loaded\" gives the resets that save more than they cost, before the first step. \
             \"After walking\" is the cheapest way to start again, once you have walked to find the \
             seed. \"Off the clock\" is the quickest way to the best seed of all."
                .to_owned(),
        ),
        Block::Text(format!(
            "Every sheet starts with danger {danger}. A load brings back its save's danger, but a \
             new game keeps what walking left. So before a new game, switch off and on in place of \
             the first reset: that gives 21845 on Snes9x and MAME, and 0 on bsnes-mercury."
        )),
        Block::Table(
            &["Seed", "Rank", "Cost", "Just loaded", "Saves", "After walking", "Off the clock"],
            by_seed.iter().map(row).collect(),
        ),
    ]
}

fn seed_sheet(planner: &Planner<'_>, course: &Course, start: Start, plan: &Plan) -> Vec<Block> {
    let can_vary = |leg: usize| !matches!(course.legs[leg].action, Action::Event(Pack::Scripted([one, other])) if one == other);
    let is_listed = |(leg, view): &(usize, LegView)| {
        view.advice.is_some() || (!view.battles.is_empty() && can_vary(*leg))
    };
    let battle = |battle: &BattleView| match battle.step {
        Some(step) => format!("step {step}: {}", battle.title),
        None => battle.title.clone(),
    };
    let row = |(leg, view): (usize, LegView)| {
        vec![
            Cell::Text(leg.to_string()),
            Cell::Text(view.name),
            if view.advice.is_some() {
                Cell::Strong(view.instruction)
            } else {
                Cell::Text(view.instruction)
            },
            Cell::Text(view.battles.iter().map(battle).collect::<Vec<_>>().join("; ")),
            Cell::Text(view.advice.unwrap_or_default()),
        ]
    };
    let legs = sheet::of_plan(planner, course, start, plan).into_iter().enumerate();
    let rows: Vec<Vec<Cell>> = legs.filter(is_listed).map(row).collect();
    let mut blocks = vec![Block::Text(sheet::headline(course, plan, &planner.straight(start)))];
    if !rows.is_empty() {
        blocks.push(Block::Table(&["Leg", "Name", "Do", "Battles", "How and why"], rows));
    }
    blocks
}
