//! What all operations on an image share: how it arrives, and how an edit of it leaves.

use crate::poke::Plan;
use crate::{Image, modpatch};
use luckwright_core::{Error, Progress, Result};
use luckwright_patch::Format;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize, de::DeserializeOwned};

use luckwright_request::{Blob, Request};

/// Something to ask of an open image.
pub trait Question: DeserializeOwned + JsonSchema {
    /// The operation's name, such as `os9.ls`.
    const OP: &'static str;
    /// The typed answer.
    type Answer: Serialize + JsonSchema;

    /// Answers it.
    ///
    /// # Errors
    /// If the question is wrong, under its key; or if the image is at fault, under none.
    fn ask(self, image: &Image) -> Result<Self::Answer>;
}

/// A question whose answer plans an edit.
pub trait Planner: Question {
    /// The edit in an answer.
    fn plan(answer: &Self::Answer) -> &Plan;
}

/// A request that only reads an image.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Inspect<Q> {
    /// A disk image or a module file, which may be zipped.
    pub image_base64: Blob,
    /// Which file of a zip, where several are images.
    pub member: Option<String>,
    /// The question, whose keys stand beside these.
    #[serde(rename = "...")]
    #[schemars(flatten)]
    pub question: Q,
}

/// An answer, and which file it is about.
#[derive(Debug, Serialize, JsonSchema)]
pub struct Inspected<A> {
    /// The image's name in its zip, if it was in one.
    pub member: Option<String>,
    /// The answer, whose keys stand beside these.
    #[serde(flatten)]
    pub answer: A,
}

/// What to make of an edit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Emit {
    /// The changed image, never zipped.
    #[default]
    Image,
    /// A BPS patch for the image.
    Bps,
    /// An IPS patch for the image.
    Ips,
    /// A UPS patch for the image.
    Ups,
    /// A script for OS-9's `modpatch`.
    Modpatch,
}

impl Emit {
    /// The file for a plan that was made for `image`. The result is opened again and checked first.
    ///
    /// # Errors
    /// If the format cannot express the plan.
    pub fn file(self, image: &[u8], plan: &Plan) -> Result<Vec<u8>> {
        let mut edited = image.to_vec();
        crate::apply(&mut edited, &plan.changes)?;
        plan.confirm(&Image::open(&edited)?)?;
        match self {
            Self::Image => Ok(edited),
            _ if plan.changes.is_empty() => Err(Error::new("the image needs no change")
                .with_help("make the patch from a copy that does")),
            Self::Bps => luckwright_patch::create(Format::Bps, image, &edited),
            Self::Ips => luckwright_patch::create(Format::Ips, image, &edited),
            Self::Ups => luckwright_patch::create(Format::Ups, image, &edited),
            Self::Modpatch if plan.script.is_empty() => {
                Err(Error::new("only a CRC changes, so there is no byte for a script to change")
                    .with_help("write the image itself"))
            }
            Self::Modpatch => Ok(modpatch::write(&plan.script).into_bytes()),
        }
    }
}

/// A request that changes an image.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Edit<Q> {
    /// A disk image or a module file, which may be zipped.
    pub image_base64: Blob,
    /// Which file of a zip, where several are images.
    pub member: Option<String>,
    /// What `output_base64` is to hold.
    #[serde(default)]
    pub emit: Emit,
    /// Only say what would change.
    #[serde(default)]
    pub dry_run: bool,
    /// The question, whose keys stand beside these.
    #[serde(rename = "...")]
    #[schemars(flatten)]
    pub question: Q,
}

/// What an edit changes, and its result.
#[derive(Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Edited<A> {
    /// What changes.
    #[serde(flatten)]
    pub report: Inspected<A>,
    /// The file that `emit` asked for; none in a dry run.
    pub output_base64: Option<Blob>,
}

/// Runs `work` on a file's plain image, and lays faults that name no key at the image's.
fn on_image<T>(
    file: &[u8],
    member: Option<&str>,
    work: impl FnOnce(&[u8], &Image) -> Result<T>,
) -> Result<Inspected<T>> {
    let answered = crate::unpack(file, member).and_then(|unpacked| {
        let answer = work(&unpacked.bytes, &Image::open(&unpacked.bytes)?)?;
        Ok(Inspected { member: unpacked.member, answer })
    });
    answered.map_err(|error| if error.path().is_empty() { error.at("image_base64") } else { error })
}

impl<Q: Question> Request for Inspect<Q> {
    const OP: &'static str = Q::OP;
    type Reply = Inspected<Q::Answer>;

    fn answer(self, _: &dyn Progress) -> Result<Self::Reply> {
        on_image(&self.image_base64, self.member.as_deref(), |_, image| self.question.ask(image))
    }
}

impl<Q: Planner> Request for Edit<Q> {
    const OP: &'static str = Q::OP;
    type Reply = Edited<Q::Answer>;

    fn answer(self, _: &dyn Progress) -> Result<Self::Reply> {
        let edit = |bytes: &[u8], image: &Image| {
            let answer = self.question.ask(image)?;
            let output = (!self.dry_run).then(|| self.emit.file(bytes, Q::plan(&answer)));
            Ok((answer, output.transpose()?))
        };
        let Inspected { member, answer: (answer, output) } =
            on_image(&self.image_base64, self.member.as_deref(), edit)?;
        Ok(Edited { report: Inspected { member, answer }, output_base64: output.map(Blob::from) })
    }
}
