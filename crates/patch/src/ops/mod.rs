//! The `patch` operations: IPS, BPS and UPS.

mod zipped;

use crate::snes::{self, Form};
use crate::{Fingerprint, Format, Info, Outcome, Patch, create_with_progress};
use luckwright_core::{Error, Evidence, Locate, Progress, Result, archive};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use luckwright_request::{Blob, Descriptor, Operation, Request};

/// All that the front ends need to know of this crate.
pub const DESCRIPTOR: Descriptor = Descriptor { operations: &[OPERATIONS], file_kinds: &[] };

const OPERATIONS: &[Operation] = &[
    Operation::of::<CreateRequest>(),
    Operation::of::<ApplyRequest>(),
    Operation::of::<InfoRequest>(),
];

/// Make the patch that turns one file into another.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct CreateRequest {
    /// The file before the change, which may be zipped.
    pub source_base64: Blob,
    /// The file after it, which may be zipped.
    pub target_base64: Blob,
    /// The format of the patch.
    #[serde(default)]
    pub emit: Format,
    /// The form of SNES ROM to make it for; `unheadered` if left out.
    pub made_for: Option<Form>,
}

/// A new patch.
#[derive(Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct CreateReply {
    /// What it says of itself.
    #[serde(flatten)]
    pub info: Info,
    /// The form of SNES ROM that it is for; none for other files.
    pub made_for: Option<Form>,
    /// What the user should know.
    pub notes: Vec<String>,
    /// How the formats are known.
    pub evidence: Evidence,
    /// The patch. A caller that has saved it may take it out.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub output_base64: Option<Blob>,
}

impl Request for CreateRequest {
    const OP: &'static str = "patch.create";
    type Reply = CreateReply;

    fn answer(self, progress: &dyn Progress) -> Result<CreateReply> {
        let source = zipped::payload(&self.source_base64).at("source_base64")?;
        let target = zipped::payload(&self.target_base64).at("target_base64")?;
        let files = snes::prepare(&source, &target, self.made_for);
        let bytes = create_with_progress(self.emit, &files.source, &files.target, progress)?;
        let patch = Patch::read(&bytes)?;
        if patch.apply(&files.source, files.form)?.output != *files.target {
            return Err(Error::new("the new patch does not give the target")
                .with_help("please report this, and try another format"));
        }
        let lost_header = files.source.len() < source.len() || files.target.len() < target.len();
        let notes = [
            (files.source == files.target, "the files are equal, so the patch changes nothing"),
            (lost_header, "a 512-byte copier header was left out of the patch"),
        ];
        Ok(CreateReply {
            info: patch.info().clone(),
            made_for: files.form,
            notes: that_apply(notes),
            evidence: Evidence::Published,
            output_base64: Some(bytes.into()),
        })
    }
}

/// Apply a patch.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ApplyRequest {
    /// The patch, which may be zipped.
    pub patch_base64: Blob,
    /// The file to patch, which may be zipped.
    pub input_base64: Blob,
    /// The form of SNES ROM that an IPS patch was made for. BPS and UPS say so themselves.
    pub made_for: Option<Form>,
}

/// A patched file.
#[derive(Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct ApplyReply {
    /// The format of the patch.
    pub format: Format,
    /// What was done.
    pub outcome: Outcome,
    /// The same, in words.
    pub summary: &'static str,
    /// The form of SNES ROM that the patch is known to be made for.
    pub made_for: Option<Form>,
    /// The size and CRC-32 of the result.
    pub output: Fingerprint,
    /// What the user should know.
    pub notes: Vec<String>,
    /// How the formats are known.
    pub evidence: Evidence,
    /// The result, never zipped. A caller that has saved it may take it out.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub output_base64: Option<Blob>,
}

impl Request for ApplyRequest {
    const OP: &'static str = "patch.apply";
    type Reply = ApplyReply;

    fn answer(self, _: &dyn Progress) -> Result<ApplyReply> {
        if Format::of(&self.patch_base64).is_none()
            && !archive::is_wrapped(&self.patch_base64)
            && Format::of(&self.input_base64).is_some()
        {
            let error = Error::new("this is not a patch, but the file to be patched is one");
            return Err(error.with_help("swap the two").at("patch_base64"));
        }
        let bytes = zipped::patch(&self.patch_base64).at("patch_base64")?;
        let patch = Patch::read(&bytes).at("patch_base64")?;
        let applied =
            zipped::apply(&patch, &self.input_base64, self.made_for).at("input_base64")?;
        let format = patch.info().format;
        let is_unsettled_rom = applied.made_for.is_none() && Form::of(&applied.output).is_some();
        let notes = [
            (
                format == Format::Ips,
                "IPS has no checksum, so it cannot tell if this is the right file",
            ),
            (
                format == Format::Ips && is_unsettled_rom,
                "the patch was taken to be for a ROM without a copier header; if the game \
                 fails, say that it was made for a headered one",
            ),
        ];
        Ok(ApplyReply {
            format,
            outcome: applied.outcome,
            summary: match applied.outcome {
                Outcome::Patched => "patched",
                Outcome::AlreadyPatched => "already patched, so the copy is equal",
                Outcome::Reversed => "already patched, so the patch was taken out",
            },
            made_for: applied.made_for,
            output: Fingerprint::of(&applied.output),
            notes: that_apply(notes),
            evidence: Evidence::Published,
            output_base64: Some(applied.output.into()),
        })
    }
}

/// Check a patch and say what it holds.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct InfoRequest {
    /// The patch, which may be zipped.
    pub patch_base64: Blob,
}

/// A patch that is whole.
#[derive(Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct InfoReply {
    /// What it says of itself.
    #[serde(flatten)]
    pub info: Info,
    /// How the formats are known.
    pub evidence: Evidence,
}

impl Request for InfoRequest {
    const OP: &'static str = "patch.info";
    type Reply = InfoReply;

    fn answer(self, _: &dyn Progress) -> Result<InfoReply> {
        let bytes = zipped::patch(&self.patch_base64).at("patch_base64")?;
        let info = Patch::read(&bytes).at("patch_base64")?.info().clone();
        Ok(InfoReply { info, evidence: Evidence::Published })
    }
}

fn that_apply(notes: [(bool, &str); 2]) -> Vec<String> {
    notes.into_iter().filter(|&(applies, _)| applies).map(|(_, note)| note.to_owned()).collect()
}
