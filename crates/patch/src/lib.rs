//! IPS, BPS and UPS patches.
