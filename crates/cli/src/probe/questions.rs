//! `probe run`, `probe find` and `probe check`.

use luckwright_core::Result;
use luckwright_core::words::{counted, list};
use luckwright_probe::Condition;
use luckwright_probe::ops::{CheckRequest, FindRequest, Reply, RunRequest};
use luckwright_probe::{Address, Checked, Found};

use super::analysis::{add_analysis, grouped};
use super::machine::address;
use super::program::ProgramArgs;
use crate::args;
use crate::list::List;
use crate::report::{Cell, Report, Table, bar};
use crate::ui::{Exit, Ui};

#[derive(clap::Args)]
pub(super) struct BudgetArg {
    /// The most instructions to spend searching [default: 1_000_000_000]
    #[arg(long, value_name = "N", value_parser = args::number::<u64>)]
    pub budget: Option<u64>,
}

/// List a generator's next outputs, and find its state, formula, period and distribution
#[derive(clap::Args)]
#[command(after_help = "Example, a 16-bit LFSR:\n  luckwright probe run --cpu 6502 --entry 0x800 \
    --memory 0x800=a5100a261190024939851060 \\\n    --memory 0x10=cdab")]
pub(crate) struct Run {
    /// How many outputs to list [default: 16]
    #[arg(long, value_name = "N", value_parser = args::number::<usize>)]
    count: Option<usize>,
    #[command(flatten)]
    budget: BudgetArg,
    #[command(flatten)]
    program: ProgramArgs,
}

impl Run {
    pub(super) fn run(self, ui: &mut Ui) -> Result<Exit> {
        let program = self.program.read(ui)?;
        let reply =
            ui.ask(RunRequest { program, count: self.count, budget: self.budget.budget })?;
        show(ui, &reply, add_analysis)
    }
}

/// Count the calls until a generator's outputs fit a sequence or condition
#[derive(clap::Args)]
#[command(
    after_help = "Example, two low bytes in a row:\n  luckwright probe find --cpu 6502 --entry 0x800 \
    --memory 0x800=a5100a261190024939851060 \\\n    --memory 0x10=cdab --pattern \"<16,<16\" --limit 3"
)]
pub(crate) struct Find {
    /// Conditions for outputs in a row, between commas: 37, 10..19, <16, !=0, %100<25, &1=0, any
    #[arg(long, value_name = "CONDITIONS", value_parser = conditions, required = true)]
    pattern: Vec<List<String>>,
    /// How many matches to list, from one lap of the cycle at most [default: 1]
    #[arg(long, value_name = "N", value_parser = args::number::<usize>)]
    limit: Option<usize>,
    #[command(flatten)]
    budget: BudgetArg,
    #[command(flatten)]
    program: ProgramArgs,
}

/// Spaces part them too where each word is a whole condition, which `<` in `< 16` is not.
fn conditions(typed: &str) -> Result<List<String>> {
    let whole = |word: &str| word.parse::<Condition>().map(|_| word.to_owned());
    let List(phrases) = List::of_phrases(typed, |phrase| {
        Ok(phrase
            .split_whitespace()
            .map(whole)
            .collect::<Result<_>>()
            .unwrap_or(vec![phrase.into()]))
    })?;
    Ok(List(phrases.concat()))
}

impl Find {
    pub(super) fn run(self, ui: &mut Ui) -> Result<Exit> {
        let Self { pattern, limit, budget: BudgetArg { budget }, program } = self;
        let program = program.read(ui)?;
        let pattern = List::join(pattern);
        let reply = ui.ask(FindRequest { program, pattern, limit, budget })?;
        show(ui, &reply, |report, found| add_matches(report, found, limit.unwrap_or(1)))
    }
}

fn add_matches(report: &mut Report, found: &Found, limit: usize) {
    let mut table = Table::new(["Calls to spend first", "Outputs"]);
    for found in &found.matches {
        let outputs: Vec<String> = found.outputs.iter().map(u16::to_string).collect();
        table.row([found.calls_before.into(), outputs.join(", ").into()]);
    }
    if let Some(cycle) = found.cycle {
        let lead_in = match cycle.lead_in {
            0 => String::new(),
            calls => format!(", after a lead-in of {}", counted(grouped(calls), "call")),
        };
        report.fact("Cycle", counted(grouped(cycle.period), "call") + &lead_in);
        report.fact(
            "Odds",
            Cell::from(format!("{} of its calls begin a match", cycle.odds)).stating(cycle.odds),
        );
    }
    if found.matches.is_empty() {
        return;
    }
    report.table(table);
    if found.exhausted {
        report.text("There will never be another match: the whole cycle was searched.");
    } else if found.matches.len() < limit && found.cycle.is_none() {
        report.text(format!("No other match in {} calls.", grouped(found.calls)));
    }
}

/// Count the exact odds of a routine, by giving it every byte in place of its generator's
#[derive(clap::Args)]
#[command(
    after_help = "Example, a routine that compares a random byte with A:\n  luckwright probe check \
    --cpu 6502 --entry 0x800 --memory 0x800=8510200009c51060 \\\n    --generator 0x900 --input a --to 5 \
    --result carry --success 0"
)]
pub(crate) struct Check {
    /// The generator's address; in an OS-9 module, its offset
    #[arg(long, value_name = "ADDRESS", value_parser = address, required_unless_present = "vary")]
    generator: Option<u32>,
    /// Run the real generator instead, from every value of these bytes of its state (up to three)
    #[arg(long, value_name = "ADDRESSES", value_parser = addresses)]
    vary: Vec<List<u32>>,
    /// Where the generator leaves its byte [default: a]
    #[arg(long, value_name = "PLACE")]
    generator_result: Option<String>,
    /// Where the routine takes its input: a register or an address
    #[arg(long, value_name = "PLACE")]
    input: Option<String>,
    /// The first input [default: 0]
    #[arg(long, value_name = "N", value_parser = args::number::<u16>)]
    from: Option<u16>,
    /// The last input [default: 255]
    #[arg(long, value_name = "N", value_parser = args::number::<u16>)]
    to: Option<u16>,
    /// The results that count as success, such as 0 or >=5. Without it, every result is listed
    #[arg(long, value_name = "CONDITION")]
    success: Option<String>,
    #[command(flatten)]
    budget: BudgetArg,
    #[command(flatten)]
    program: ProgramArgs,
}

fn addresses(typed: &str) -> Result<List<u32>> {
    List::of_words(typed, address)
}

impl Check {
    pub(super) fn run(self, ui: &mut Ui) -> Result<Exit> {
        let request = CheckRequest {
            program: self.program.read(ui)?,
            generator: self.generator,
            generator_result: self.generator_result,
            vary: List::join(self.vary),
            input: self.input,
            from: self.from,
            to: self.to,
            success: self.success,
            budget: self.budget.budget,
        };
        let reply = ui.ask(request)?;
        show(ui, &reply, add_odds)
    }
}

fn add_odds(report: &mut Report, checked: &Checked) {
    let has_input = checked.rows.iter().any(|row| row.input.is_some());
    let has_test = checked.rows.iter().any(|row| row.success.is_some());
    let headers = [
        has_input.then_some("Input"),
        Some("Result"),
        Some("Count"),
        Some("Of"),
        Some("Chance"),
        Some("Share"),
    ];
    let mut table = Table::new(headers.into_iter().flatten());
    for row in &checked.rows {
        let successes = row.success.map(|odds| (Cell::from("success"), odds));
        let outcomes = row
            .outcomes
            .iter()
            .filter(|_| !has_test)
            .map(|outcome| (outcome.value.into(), outcome.odds));
        for (result, odds) in successes.into_iter().chain(outcomes) {
            let picture = Cell::from(bar(odds.hits(), odds.total(), 32)).in_csv(odds.to_f64());
            let cells =
                [result, odds.hits().into(), odds.total().into(), odds.percent().into(), picture];
            table.row(row.input.map(Cell::from).into_iter().chain(cells));
        }
    }
    report.table(table).text(match &checked.varied[..] {
        [] => "Each draw is counted as an independent byte, with all 256 values equally likely.".into(),
        bytes => format!(
            "The real generator ran, with all values of {} equally likely and the rest of its state \
             as given.",
            list(bytes.iter().copied().map(Address))
        ),
    });
}

pub(super) fn show<T: serde::Serialize>(
    ui: &Ui,
    reply: &Reply<T>,
    add: impl FnOnce(&mut Report, &T),
) -> Result<Exit> {
    let mut report = Report::new();
    report.fact("Machine", format!("{}, {}", reply.cpu, reply.source));
    add(&mut report, &reply.answer);
    if let Some(reason) = &reply.no_answer {
        report.no_answer(reason);
    }
    ui.show(reply, report.evidence(reply.evidence).warn(&reply.notes))
}
