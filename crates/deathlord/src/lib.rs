//! The luck of Deathlord for the Apple II.
