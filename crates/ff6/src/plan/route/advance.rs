//! From the layer before a leg to the layer after it.
//!
//! With up to `n` paces, a step position is reached from each of the `n` before it, which is a
//! sliding-window minimum. As in van Herk's method the positions are cut into blocks of `n`. A
//! window is then the end of one block and the start of the next, and each of those is a running
//! minimum. So a leg takes about the same time whatever its `max_extra_steps`.

use std::borrow::Cow;
use std::ops::Range;

use luckwright_core::Result;

use super::battles::{Buffers, Walker};
use super::budget::Meter;
use super::costs::times;
use super::leg::{Kind, Walking};
use super::plain::PlainLegs;
use super::rows::{Cells, Layer, Row, Task};
use crate::rules::field::Charm;

/// The memory that one thread uses again from leg to leg.
pub(super) struct Workspace<'a> {
    meter: Meter<'a>,
    cells: Cells,
    buffers: Buffers,
    lists: Lists,
    plain: PlainLegs,
}

#[derive(Default)]
struct Lists {
    /// The rows after the leg's own steps, split so that those of one list are whole paces apart.
    walked: Vec<Vec<Row>>,
    /// The rows at one step position.
    here: Vec<Row>,
    /// Rows that are pacing, and began in this block.
    pacing: Vec<Row>,
    /// Rows that began to pace in the block before, as they stand at the start of this one.
    carried: Vec<Row>,
    /// By pace into the block, those of `carried` that may come so far.
    carried_to: Vec<Range<usize>>,
}

impl<'a> Workspace<'a> {
    pub(super) fn new(meter: Meter<'a>) -> Self {
        Self {
            meter,
            cells: Cells::default(),
            buffers: Buffers::default(),
            lists: Lists::default(),
            plain: PlainLegs::default(),
        }
    }

    /// Fills `out` with the states after a leg that is walked or scripted.
    pub(super) fn advance(&mut self, task: Task<'_>, out: &mut Layer) -> Result<()> {
        out.clear();
        let plain = Plainly { plain: &mut self.plain, task: &task, meter: &mut self.meter, out };
        if pulp::Arch::new().dispatch(plain)? {
            return Ok(());
        }
        out.clear();
        let mut rows = Cow::Borrowed(task.rows);
        if !rows.is_sorted_by_key(|row| row.spot.position) {
            rows.to_mut().sort_by_key(|row| row.spot.position);
        }
        let task = Task { rows: &rows, ..task };
        let memory = (&mut self.cells, &mut self.buffers);
        let walker = Walker::new((task.leg, task.cycles), memory, task.rows, task.limit);
        let pass = Pass { walker, meter: &mut self.meter, held: task.bytes(), out };
        pass.run(&task, &mut self.lists)
    }
}

struct Plainly<'a, 'b> {
    plain: &'a mut PlainLegs,
    task: &'a Task<'a>,
    meter: &'a mut Meter<'b>,
    out: &'a mut Layer,
}

/// All that this calls is inlined, and so compiled for the vector unit that is found.
impl pulp::WithSimd for Plainly<'_, '_> {
    type Output = Result<bool>;

    #[inline(always)]
    fn with_simd<S: pulp::Simd>(self, _: S) -> Result<bool> {
        self.plain.advance(self.task, self.meter, self.out)
    }
}

struct Pass<'a, 'b> {
    walker: Walker<'a>,
    meter: &'a mut Meter<'b>,
    /// The memory of the layer before, and of the lists.
    held: usize,
    out: &'a mut Layer,
}

impl Pass<'_, '_> {
    fn run(mut self, task: &Task<'_>, lists: &mut Lists) -> Result<()> {
        let Kind::Walk(walk) = &task.leg.kind else { return self.scripted(task, &mut lists.here) };
        for &charm in &walk.charms {
            self.walker.cells.clear();
            let stands = walk.increments(charm).filter(|&increment| increment == 0).count();
            if stands == 0 || stands == walk.terrains.len() {
                self.in_step(walk, charm, task, lists)?;
            } else {
                self.out_of_step(walk, charm, task)?;
            }
        }
        Ok(())
    }

    fn scripted(&mut self, task: &Task<'_>, here: &mut Vec<Row>) -> Result<()> {
        for rows in task.rows.chunk_by(same_position) {
            self.walker.cells.clear();
            here.clear();
            for script in task.scripts {
                for row in rows {
                    let battles = (script.battles, script.packs);
                    self.walker.play_script(task.cells, row.dearer(script.cost), battles, here);
                }
                self.tick(here.len())?;
            }
            self.leave(None, here);
        }
        Ok(())
    }

    /// Walks a leg on which each step moves every row alike.
    fn in_step(
        &mut self,
        walk: &Walking,
        charm: Option<Charm>,
        task: &Task<'_>,
        lists: &mut Lists,
    ) -> Result<()> {
        let has_paces = walk.useful_paces(charm) > 0;
        let mut walked = std::mem::take(&mut lists.walked);
        walked.resize_with(if has_paces { walk.pace_steps as usize } else { 0 }, Vec::new);
        walked.iter_mut().for_each(Vec::clear);
        let mut waiting = 0;
        for rows in task.rows.chunk_by(same_position) {
            lists.here.clear();
            for row in rows {
                let (tally, cost) = task.leg.enter(walk, row.tally, charm);
                let row = row.with(tally).dearer(cost);
                self.walker.walk(walk, Some(task.cells), row, walk.steps, &mut lists.here);
            }
            if !has_paces {
                self.leave(Some(walk), &mut lists.here);
                self.walker.cells.clear();
            } else if let Some(first) = lists.here.first() {
                let list = &mut walked[(first.spot.position % walk.pace_steps) as usize];
                self.walker.cells.merge(&mut lists.here);
                for &row in &lists.here {
                    list.push(row);
                }
                waiting += lists.here.len();
            }
            self.tick(waiting)?;
        }
        self.held += waiting * size_of::<Row>();
        for list in &walked {
            self.pace_in_blocks(walk, list, lists)?;
        }
        lists.walked = walked;
        Ok(())
    }

    fn pace_in_blocks(
        &mut self,
        walk: &Walking,
        mut rows: &[Row],
        lists: &mut Lists,
    ) -> Result<()> {
        let mark = self.walker.cells.mark();
        let mut before: &[Row] = &[];
        let mut start = 0;
        loop {
            if before.is_empty() {
                let Some(first) = rows.first() else { return Ok(()) };
                start = first.spot.position;
            }
            let end = start + walk.max_paces * walk.pace_steps;
            let block;
            (block, rows) = rows.split_at(rows.partition_point(|row| row.spot.position < end));
            self.carry(walk, before, start, lists)?;
            self.pace_through(walk, block, start, lists)?;
            self.walker.cells.rewind(mark);
            (before, start) = (block, end);
        }
    }

    /// Brings the rows of the block `before` to the `start` of the next.
    fn carry(
        &mut self,
        walk: &Walking,
        mut before: &[Row],
        start: u32,
        Lists { here, carried, carried_to, .. }: &mut Lists,
    ) -> Result<()> {
        here.clear();
        carried.clear();
        carried_to.clear();
        carried_to.resize(walk.max_paces as usize, 0..0);
        // The further into the block, the fewer of the rows before it are within reach.
        let mut within_reach = 0..0;
        for paces in 1..=walk.max_paces {
            let steps = paces * walk.pace_steps;
            let known = here.len();
            while let [rest @ .., row] = before
                && row.spot.position + steps == start
            {
                before = rest;
                if let Some(row) = self.begin_detour(walk, row) {
                    let row = row.dearer(times(paces, walk.pace_cost));
                    self.walker.walk(walk, None, row, steps, here);
                }
            }
            if here.len() > known {
                self.walker.cells.merge(here);
                within_reach = carried.len()..carried.len() + here.len();
                for &row in here.iter() {
                    carried.push(row);
                }
                self.tick(carried.len())?;
            }
            carried_to[(walk.max_paces - paces) as usize] = within_reach.clone();
        }
        Ok(())
    }

    /// Joins, at each position of a block, its own rows, those carried, and those now pacing.
    fn pace_through(
        &mut self,
        walk: &Walking,
        mut block: &[Row],
        start: u32,
        Lists { here, pacing, carried, carried_to, .. }: &mut Lists,
    ) -> Result<()> {
        pacing.clear();
        for (paces, reaching) in (0..).zip(carried_to.iter()) {
            let steps = paces * walk.pace_steps;
            here.clear();
            for row in pacing.iter() {
                self.walker.walk(walk, None, row.dearer(walk.pace_cost), walk.pace_steps, here);
            }
            pacing.clear();
            for &row in here.iter() {
                pacing.push(row);
            }
            while let [row, rest @ ..] = block
                && row.spot.position == start + steps
            {
                block = rest;
                here.push(*row);
                if let Some(row) = self.begin_detour(walk, row) {
                    pacing.push(row);
                }
            }
            for row in &carried[reaching.clone()] {
                self.walker.walk(walk, None, row.dearer(times(paces, walk.pace_cost)), steps, here);
            }
            self.leave(Some(walk), here);
            self.walker.cells.merge(pacing);
            self.walker.work += 1;
            self.tick(carried.len())?;
        }
        Ok(())
    }

    /// Walks a leg on which steps count only while some zones are latched, pace by pace.
    fn out_of_step(&mut self, walk: &Walking, charm: Option<Charm>, task: &Task<'_>) -> Result<()> {
        let (mut ends, mut pacing, mut paced) = (Vec::new(), Vec::new(), Vec::new());
        for row in task.rows {
            let (tally, cost) = task.leg.enter(walk, row.tally, charm);
            let row = row.with(tally).dearer(cost);
            paced.clear();
            self.walker.walk(walk, Some(task.cells), row, walk.steps, &mut paced);
            ends.extend_from_slice(&paced);
            pacing.clear();
            pacing.extend(paced.iter().filter_map(|row| self.begin_detour(walk, row)));
            for _ in 0..walk.max_paces {
                paced.clear();
                for row in &pacing {
                    let row = row.dearer(walk.pace_cost);
                    self.walker.walk(walk, None, row, walk.pace_steps, &mut paced);
                }
                self.walker.cells.merge(&mut paced);
                ends.extend_from_slice(&paced);
                std::mem::swap(&mut pacing, &mut paced);
                self.tick(2 * ends.len())?;
            }
        }
        ends.sort_by_key(|row| row.spot.position);
        for rows in ends.chunk_by(same_position) {
            self.leave(Some(walk), &mut rows.to_vec());
            self.tick(2 * ends.len())?;
        }
        Ok(())
    }

    fn begin_detour(&self, walk: &Walking, row: &Row) -> Option<Row> {
        let tally = self.walker.leg.begin_detour(walk, row.tally)?;
        Some(row.with(tally).dearer(walk.detour_cost))
    }

    /// Ends the leg for the rows at one step position.
    fn leave(&mut self, walk: Option<&Walking>, rows: &mut Vec<Row>) {
        let leg = self.walker.leg;
        let opens_menu = walk.is_some_and(|walk| walk.opens_menu);
        if let Some(cost) = walk.and_then(|walk| walk.menu_cost) {
            for index in 0..rows.len() {
                let latched = leg.latched(rows[index].tally);
                if latched != rows[index].tally {
                    rows.push(rows[index].with(latched).dearer(cost));
                }
            }
        }
        let mut kept = 0;
        for index in 0..rows.len() {
            if let Some(tally) = leg.leave(rows[index].tally, opens_menu) {
                rows[kept] = rows[index].with(tally);
                kept += 1;
            }
        }
        self.out.push_merged(self.walker.cells, &mut rows[..kept], self.walker.limit);
    }

    fn tick(&mut self, listed_rows: usize) -> Result<()> {
        let lists = listed_rows * size_of::<Row>();
        let bytes = self.held + lists + self.walker.bytes() + self.out.bytes();
        self.meter.tick(std::mem::take(&mut self.walker.work), bytes)
    }
}

fn same_position(a: &Row, b: &Row) -> bool {
    a.spot.position == b.spot.position
}
