//! `luckwright ff6 watch` and `ff6 script`, and the feed that `serve` shares.

mod feed;
mod feed_args;
mod mismatches;
mod reading;
mod screen;
pub(super) mod script;
mod stream;
mod view;
pub(super) mod watch;

pub(crate) use feed::Feed;
pub(crate) use feed_args::FeedArgs;
