//! The flags that name a running game.

use luckwright_core::{Locate, Result};
use luckwright_link::{RetroArch, Sni, Source};

pub(super) const HEADING: &str = "Live link";

#[derive(clap::Args)]
pub(crate) struct SourceArgs {
    /// Read FF6 from RetroArch [default: 127.0.0.1:55355]
    #[arg(long, value_name = "HOST:PORT", group = "source", help_heading = HEADING)]
    #[arg(num_args = 0..=1, default_missing_value = "127.0.0.1")]
    retroarch: Option<String>,
    /// Read it through SNI or QUsb2Snes, as from a console [default: ws://localhost:23074]
    #[arg(long, value_name = "URL", group = "source", help_heading = HEADING)]
    #[arg(num_args = 0..=1, default_missing_value = "localhost")]
    sni: Option<String>,
    /// The SNI device that has this in its name [default: the first]
    #[arg(long, value_name = "NAME", requires = "sni", help_heading = HEADING)]
    device: Option<String>,
}

impl SourceArgs {
    /// `None` if no emulator or console is named.
    pub(crate) fn open(&self) -> Result<Option<Box<dyn Source>>> {
        Ok(Some(match (&self.retroarch, &self.sni) {
            (Some(address), _) => Box::new(RetroArch::new(address).at("retroarch")?),
            (_, Some(url)) => Box::new(Sni::new(url, self.device.as_deref()).at("sni")?),
            (None, None) => return Ok(None),
        }))
    }
}
