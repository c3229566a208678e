//! What the terminal, the JSON stream and the page are told at any moment.

use std::sync::Arc;

use luckwright_core::Error;
use luckwright_ff6::live::View;
use serde::Serialize;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Status {
    /// There has been no answer yet.
    Connecting,
    Live,
    /// The source answers, but the game has stopped.
    Paused,
    /// Read from a file.
    Saved,
    /// The last answer is too old to show, and the next has not failed yet.
    Late,
    Lost,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub(super) struct Problem {
    pub(super) message: String,
    pub(super) help: Option<String>,
}

#[derive(Clone, Debug, Serialize)]
pub(super) struct Update {
    pub(super) source: String,
    pub(super) status: Status,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) problem: Option<Problem>,
    /// Only ever the game as it is now.
    #[serde(flatten)]
    pub(super) view: Option<Arc<View>>,
}

impl Update {
    pub(super) fn new(source: &str, status: Status, view: Option<View>) -> Self {
        Self { source: source.to_owned(), status, problem: None, view: view.map(Arc::new) }
    }

    pub(super) fn lost(source: &str, error: &Error) -> Self {
        let (message, help) = (error.message().to_owned(), error.help().map(str::to_owned));
        Self { problem: Some(Problem { message, help }), ..Self::new(source, Status::Lost, None) }
    }

    pub(super) fn to_json(&self) -> String {
        serde_json::to_string(self).expect("a reading is plain data")
    }
}
