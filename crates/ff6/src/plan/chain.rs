//! Waits for several fights in a row, where each wait moves every later fight's frame.

use crate::rules::battle::Frame;

/// Something optional that moves the frame counter, such as leaving a menu late.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shift {
    /// How many frames later it makes all that follows.
    pub frames: i64,
    /// What it costs.
    pub cost: u32,
}

/// One fight of a chain.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Link {
    /// The frames from the start of the fight before, with no wait and no shift.
    pub gap_frames: u32,
    /// Waits come only in fours, as indoors.
    pub every_fourth: bool,
    /// The longest wait allowed, in frames.
    pub max_wait: u8,
    /// Each may be used once, before the wait.
    pub shifts: Vec<Shift>,
    /// The frames that it may start on.
    pub wanted: Vec<Frame>,
}

/// What to do before one fight.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Move {
    /// The shifts to use, by position.
    pub shifts: Vec<usize>,
    /// The frames to wait. Each costs 1.
    pub wait: u8,
    /// The frame that the fight then starts on.
    pub frame: Frame,
    /// What the shifts and the wait cost.
    pub cost: u64,
}

/// The cheapest way to have reached a value of the counter.
#[derive(Clone)]
struct Path {
    total: u64,
    /// The frame that the fight before started on.
    from: Frame,
    last: Move,
}

/// The best path to each value of the counter.
struct Paths([Option<Path>; Frame::COUNT as usize]);

impl Paths {
    fn new() -> Self {
        Self(std::array::from_fn(|_| None))
    }

    fn at(&mut self, frame: Frame) -> &mut Option<Path> {
        &mut self.0[usize::from(frame.get() - 1)]
    }

    fn all(&self) -> Vec<Path> {
        self.0.iter().flatten().cloned().collect()
    }

    /// Offers `path`, made `frames` longer at `cost`. `record` notes how, if it is kept.
    fn offer(&mut self, path: &Path, frames: i64, cost: u64, record: impl FnOnce(&mut Move)) {
        let (frame, total) = (path.last.frame.after(frames), path.total + cost);
        if self.at(frame).as_ref().is_none_or(|known| total < known.total) {
            let mut last = Move { frame, cost: path.last.cost + cost, ..path.last.clone() };
            record(&mut last);
            *self.at(frame) = Some(Path { total, from: path.from, last });
        }
    }
}

/// The moves of least total cost, starting with the counter at `now`.
///
/// # Errors
/// The position of the first fight that no moves can bring to a wanted frame.
pub fn solve(now: Frame, links: &[Link]) -> Result<Vec<Move>, usize> {
    let mut reached = vec![(now, 0)];
    let mut history = Vec::new();
    for (position, link) in links.iter().enumerate() {
        let paths = advance(&reached, link);
        reached = paths.all().iter().map(|path| (path.last.frame, path.total)).collect();
        if reached.is_empty() {
            return Err(position);
        }
        history.push(paths);
    }
    let mut frame = reached.iter().min_by_key(|(_, total)| *total).map_or(now, |&(frame, _)| frame);
    let mut moves = Vec::new();
    for paths in history.iter_mut().rev() {
        let path = paths.at(frame).take().expect("each path came from one that was kept");
        frame = path.from;
        moves.push(path.last);
    }
    moves.reverse();
    Ok(moves)
}

fn advance(reached: &[(Frame, u64)], link: &Link) -> Paths {
    let mut ready = Paths::new();
    for &(from, total) in reached {
        let last = Move { shifts: Vec::new(), wait: 0, frame: from, cost: 0 };
        ready.offer(&Path { total, from, last }, link.gap_frames.into(), 0, |_| ());
    }
    for (position, shift) in link.shifts.iter().enumerate() {
        for path in ready.all() {
            ready.offer(&path, shift.frames, shift.cost.into(), |last| last.shifts.push(position));
        }
    }
    let mut started = Paths::new();
    let waits =
        (0..=link.max_wait.min(Frame::COUNT - 1)).step_by(if link.every_fourth { 4 } else { 1 });
    for path in ready.all() {
        let fits = |wait: &u8| link.wanted.contains(&path.last.frame.after((*wait).into()));
        for wait in waits.clone().filter(fits) {
            started.offer(&path, wait.into(), wait.into(), |last| last.wait = wait);
        }
    }
    started
}
