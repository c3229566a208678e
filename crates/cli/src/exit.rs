/// How the process ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Exit {
    Answer = 0,
    /// A valid question with no answer.
    NoAnswer = 1,
    BadInput = 2,
}
