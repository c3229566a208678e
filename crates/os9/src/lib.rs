//! OS-9 modules and Color Computer disk images.
