//! The luck of Final Fantasy VI: battle start-up, random encounters and routes.
