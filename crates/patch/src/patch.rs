//! Reading a patch of any format, and applying it to the file that it fits.

use luckwright_core::{Cure, Error, Result, archive};
use schemars::JsonSchema;
use serde::Serialize;

use crate::frame::{Fingerprint, Frame};
use crate::snes::{self, COPIER_HEADER_BYTES, Form};
use crate::{Format, bps, damaged, from, ips, ups, within_limit};

/// Longer metadata is cut short.
const MAX_METADATA_BYTES: usize = 4096;
/// Formats that are known but not read, by their first bytes.
const UNREAD: [(&[u8], &str); 6] = [
    (b"\xD6\xC3\xC4", "xdelta (VCDIFF)"),
    (b"BSDIFF", "bsdiff"),
    (b"PPF", "PPF"),
    (b"APS1", "APS"),
    (b"NINJA", "NINJA (RUP)"),
    (b"IPS32", "IPS32"),
];

/// What a patch says of itself.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Info {
    /// Its format.
    pub format: Format,
    /// Its own length in bytes.
    pub size: usize,
    /// The file that it is for; IPS does not say.
    pub source: Option<Fingerprint>,
    /// The file that it gives; IPS does not say.
    pub target: Option<Fingerprint>,
    /// How many records, actions or hunks it has.
    pub records: usize,
    /// How many bytes of new data they hold.
    pub new_bytes: usize,
    /// IPS: the first and the last offset that it writes.
    pub offsets: Option<[usize; 2]>,
    /// IPS: the length that it cuts the file to.
    pub truncates_to: Option<usize>,
    /// BPS and EBP: the first 4,096 bytes of the text that its maker put in it.
    pub metadata: Option<String>,
}

/// What applying a patch did.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Outcome {
    /// The output is the patched file.
    Patched,
    /// The input was the patched file already, and the output equals it.
    AlreadyPatched,
    /// The input was a UPS patch's target, so the output is its source.
    Reversed,
}

/// A patched file.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Applied {
    /// The result. It has a copier header if the input had one.
    pub output: Vec<u8>,
    /// What was done.
    pub outcome: Outcome,
    /// For a SNES ROM, the form that the patch is known to be made for.
    pub made_for: Option<Form>,
}

/// A patch that is whole and well formed.
#[derive(Clone, Debug)]
pub struct Patch<'a> {
    bytes: &'a [u8],
    /// IPS has none.
    frame: Option<Frame<'a>>,
    info: Info,
}

impl<'a> Patch<'a> {
    /// Reads a patch, known by content, and checks all of it.
    ///
    /// # Errors
    /// If it is no patch, is damaged, or is for files over [`MAX_FILE_BYTES`](crate::MAX_FILE_BYTES).
    pub fn read(bytes: &'a [u8]) -> Result<Self> {
        let format = Format::of(bytes).ok_or_else(|| unknown_format(bytes))?;
        let frame = (format != Format::Ips).then(|| Frame::read(format, bytes)).transpose()?;
        let (source, target) = frame.map(|frame| (frame.source, frame.target)).unzip();
        let mut info = Info { format, size: bytes.len(), source, target, ..Info::default() };
        match frame {
            None => info.survey_ips(bytes)?,
            Some(frame) if format == Format::Bps => info.survey_bps(frame)?,
            Some(frame) => ups::walk(frame, |_, mask| info.count(mask.len()))?,
        }
        Ok(Self { bytes, frame, info })
    }

    /// What it says of itself.
    pub fn info(&self) -> &Info {
        &self.info
    }

    /// Applies it, allowing for a copier header that the input has and the patch's maker had not,
    /// or the reverse.
    ///
    /// BPS and UPS settle that by their CRC. IPS needs `made_for`, unless only one reading gives the
    /// ROM a new, right checksum; failing both, a file without a header is patched as it is.
    ///
    /// # Errors
    /// If the input is not the patch's source, or has a copier header that an IPS patch may or may
    /// not expect.
    pub fn apply(&self, input: &[u8], made_for: Option<Form>) -> Result<Applied> {
        within_limit(input.len() as u64)?;
        match (self.frame, made_for) {
            (Some(frame), _) => self.apply_checked(frame, input),
            (None, Some(form)) => self.apply_as(form, input),
            (None, None) => self.apply_unlabelled_ips(input),
        }
    }

    /// Checks that it is for this file, without the work of applying it. IPS is for any.
    ///
    /// # Errors
    /// If the input is neither the patch's source nor its target, with or without a copier header.
    pub fn check_input(&self, input: &[u8]) -> Result<()> {
        self.frame.map_or(Ok(()), |frame| Self::conversion(frame, input).map(drop))
    }

    fn apply_checked(&self, frame: Frame, input: &[u8]) -> Result<Applied> {
        match Self::conversion(frame, input)? {
            Some(form) => self.apply_as(form, input),
            None => Ok(Applied { made_for: Form::of(input), ..self.apply_exactly(input)? }),
        }
    }

    /// The form that the input must be given to fit the patch; none if it fits as it is.
    fn conversion(frame: Frame, input: &[u8]) -> Result<Option<Form>> {
        let found = Fingerprint::of(input);
        let known = [frame.source, frame.target];
        if known.contains(&found) {
            return Ok(None);
        }
        let other = Form::by_size(input).other();
        if known.contains(&Fingerprint::of(&other.convert(input))) {
            return Ok(Some(other));
        }
        let help = if frame.source.size == found.size + COPIER_HEADER_BYTES {
            "it may need the very copier header that its maker had"
        } else {
            "give the unchanged file, in the edition that the patch was made from"
        };
        let wanted = frame.source;
        Err(Error::new(format!("the patch is for another file ({wanted}), not this one ({found})"))
            .with_help(help))
    }

    fn apply_unlabelled_ips(&self, input: &[u8]) -> Result<Applied> {
        let Some(own) = Form::of(input) else { return self.apply_exactly(input) };
        for form in [own, own.other()] {
            let applied = self.apply_as(form, input)?;
            if snes::checksum_was_renewed(input, &applied.output) {
                return Ok(applied);
            }
        }
        if own == Form::Unheadered {
            return self.apply_exactly(input);
        }
        Err(Error::new(
            "the ROM has a copier header, and an IPS patch does not say if it expects one",
        )
        .with_help(
            "see the patch's notes, then say whether it was made for a headered or unheadered ROM",
        )
        .with_cure(Cure::SetKey("made_for")))
    }

    fn apply_as(&self, form: Form, input: &[u8]) -> Result<Applied> {
        let applied = self.apply_exactly(&form.convert(input))?;
        let output = match (Form::by_size(input), form) {
            (Form::Headered, Form::Unheadered) => {
                [&input[..COPIER_HEADER_BYTES], &applied.output].concat()
            }
            (Form::Unheadered, Form::Headered) => from(&applied.output, COPIER_HEADER_BYTES).into(),
            _ => applied.output,
        };
        Ok(Applied { output, outcome: applied.outcome, made_for: Some(form) })
    }

    /// For BPS and UPS, the input must be the source or the target.
    fn apply_exactly(&self, input: &[u8]) -> Result<Applied> {
        let applied = |output, outcome| Applied { output, outcome, made_for: None };
        let Some(frame) = self.frame else {
            let output = ips::apply(self.bytes, input)?;
            let outcome = if output == input { Outcome::AlreadyPatched } else { Outcome::Patched };
            return Ok(applied(output, outcome));
        };
        let (source, target) = (frame.source, frame.target);
        let (output, outcome, promised) = match (self.info.format, Fingerprint::of(input) == source)
        {
            (Format::Bps, true) => (bps::apply(frame, input)?, Outcome::Patched, target),
            (Format::Bps, false) => (input.to_vec(), Outcome::AlreadyPatched, target),
            (_, true) => (ups::apply(frame, input, target.size)?, Outcome::Patched, target),
            (_, false) => (ups::apply(frame, input, source.size)?, Outcome::Reversed, source),
        };
        if Fingerprint::of(&output) != promised {
            return Err(damaged("its result does not have the CRC-32 that it promises"));
        }
        Ok(applied(output, outcome))
    }
}

impl Info {
    fn count(&mut self, new_bytes: usize) {
        self.records += 1;
        self.new_bytes += new_bytes;
    }

    fn survey_ips(&mut self, patch: &[u8]) -> Result<()> {
        let ending = ips::walk(patch, |ips::Record { range, .. }| {
            self.count(range.len());
            let [first, last] = self.offsets.unwrap_or([usize::MAX, 0]);
            self.offsets = Some([first.min(range.start), last.max(range.end - 1)]);
        })?;
        self.truncates_to = ending.truncates_to;
        self.keep_metadata(ending.metadata);
        Ok(())
    }

    fn survey_bps(&mut self, frame: Frame) -> Result<()> {
        let metadata = bps::walk(frame, |action| match action {
            bps::Action::Literal(bytes) => self.count(bytes.len()),
            _ => self.count(0),
        })?;
        self.keep_metadata(metadata);
        Ok(())
    }

    fn keep_metadata(&mut self, metadata: &[u8]) {
        let shown = &metadata[..metadata.len().min(MAX_METADATA_BYTES)];
        self.metadata = (!shown.is_empty()).then(|| String::from_utf8_lossy(shown).into_owned());
    }
}

fn unknown_format(bytes: &[u8]) -> Error {
    match UNREAD.iter().find(|(magic, _)| bytes.starts_with(magic)) {
        Some((_, name)) => Error::new(format!(
            "this patch is in the {name} format, which is not read"
        ))
        .with_help("apply it with that format's own tool; a BPS patch can be made from the result"),
        None => archive::unopened(bytes).unwrap_or_else(|| {
            Error::new("this is not an IPS, BPS or UPS patch")
                .with_help("a patch starts with PATCH, BPS1 or UPS1")
        }),
    }
}
