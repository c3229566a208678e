//! Luckwright's JSON requests and replies.
