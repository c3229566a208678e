/// Where a rule reports its draws, so that explaining runs the same code as predicting.
/// A `Vec` keeps them; [`NoTrace`] costs nothing.
pub trait Trace<Draw> {
    /// Offers a draw. `draw` is called only if it will be kept.
    fn record(&mut self, draw: impl FnOnce() -> Draw);
}

/// Keeps no draws.
#[derive(Clone, Copy, Debug, Default)]
pub struct NoTrace;

impl<Draw> Trace<Draw> for NoTrace {
    #[inline(always)]
    fn record(&mut self, _draw: impl FnOnce() -> Draw) {}
}

impl<Draw> Trace<Draw> for Vec<Draw> {
    fn record(&mut self, draw: impl FnOnce() -> Draw) {
        self.push(draw());
    }
}

/// Traces only when there is somewhere to put the draws.
impl<Draw, T: Trace<Draw>> Trace<Draw> for Option<T> {
    #[inline]
    fn record(&mut self, draw: impl FnOnce() -> Draw) {
        if let Some(trace) = self {
            trace.record(draw);
        }
    }
}
