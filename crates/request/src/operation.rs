use luckwright_core::{Cure, Error, Progress, Result};
use schemars::JsonSchema;
use serde::{Serialize, de::DeserializeOwned};
use serde_json::{Value, json};

use crate::blob::{Blob, with_attached};
use crate::decode::{Author, decode};
use crate::reply;
use crate::schema;
use crate::value::Exact;
use crate::zip_member;

/// The longest request, as JSON text.
pub const MAX_REQUEST_BYTES: usize = 32 << 20;
/// A parsed value takes far more memory than its text, so their number has a limit of its own.
const MAX_REQUEST_VALUES: usize = 1_000_000;

/// A typed question.
pub trait Request: DeserializeOwned + JsonSchema {
    /// The operation's name, such as `ff6.battle`.
    const OP: &'static str;
    /// The typed answer.
    type Reply: Serialize + JsonSchema;

    /// Answers it. A valid question with no answer is a reply, not an error.
    ///
    /// # Errors
    /// If the request is wrong or past a limit, or `progress` cancels it.
    fn answer(self, progress: &dyn Progress) -> Result<Self::Reply>;
}

/// From a request's JSON text and attached files to its reply's.
pub type Answer = fn(&str, &[(&str, Blob)], &dyn Progress) -> Result<String>;

fn answer<R: Request>(
    request: &str,
    files: &[(&str, Blob)],
    progress: &dyn Progress,
) -> Result<String> {
    let request: R = with_attached(parse(request)?, files, |mut keys| {
        zip_member::unzip_named(&mut keys)?;
        decode(keys, Author::Program)
    })?;
    reply::to_json(&request.answer(progress)?)
}

/// A question that is asked by name and spoken in JSON.
#[derive(Debug)]
pub struct Operation {
    name: &'static str,
    answer: Answer,
    request_schema: fn() -> Value,
    reply_schema: fn() -> Value,
    is_on_page: bool,
    is_public: bool,
}

#[doc(hidden)]
impl Operation {
    pub const fn of<R: Request>() -> Self {
        Self {
            name: R::OP,
            answer: answer::<R>,
            request_schema: schema::of_request::<R>,
            reply_schema: schema::of_reply::<R::Reply>,
            is_on_page: false,
            is_public: true,
        }
    }

    /// Builds it into the static site too.
    #[must_use]
    pub const fn on_page(self) -> Self {
        Self { is_on_page: true, ..self }
    }

    /// Makes it the page's own: unlisted, and free to change with the page.
    #[must_use]
    pub const fn only_on_page(self) -> Self {
        Self { is_public: false, ..self.on_page() }
    }

    /// As [`answer`](Self::answer), with files for the `_base64` keys that the request leaves out.
    pub fn answer_with_files(
        &self,
        request: &str,
        files: &[(&str, Blob)],
        progress: &dyn Progress,
    ) -> Result<String> {
        (self.answer)(request, files, progress)
    }

    pub const fn is_public(&self) -> bool {
        self.is_public
    }

    /// Its name and code without its schemas, if the static site has it.
    pub const fn for_site(&self) -> Option<(&'static str, Answer)> {
        if self.is_on_page { Some((self.name, self.answer)) } else { None }
    }
}

impl Operation {
    /// Its name, such as `ff6.battle`.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// The JSON Schema of its request.
    pub fn request_schema(&self) -> Value {
        let mut schema = (self.request_schema)();
        zip_member::describe(&mut schema);
        schema
    }

    /// The JSON Schema of its reply.
    pub fn reply_schema(&self) -> Value {
        (self.reply_schema)()
    }

    /// Answers one JSON object with another, on one line.
    ///
    /// # Errors
    /// If the request is wrong or past a limit, or `progress` cancels it. [`error_reply`] makes a
    /// reply of the error. A valid question with no answer is a reply, not an error.
    pub fn answer(&self, request: &str, progress: &dyn Progress) -> Result<String> {
        self.answer_with_files(request, &[], progress)
    }
}

/// The JSON text of a request, within its limits.
fn parse(request: &str) -> Result<Value> {
    check_size(request)?;
    match serde_json::from_str(request) {
        Ok(Exact(value)) => Ok(value),
        Err(cause) if cause.is_data() => Err(Error::new(cause.to_string())),
        Err(cause) => Err(Error::new(format!("the request is not JSON: {cause}"))
            .with_help("send one JSON object, on one line")),
    }
}

fn check_size(request: &str) -> Result<()> {
    if request.len() > MAX_REQUEST_BYTES {
        let mebibytes = MAX_REQUEST_BYTES >> 20;
        return Err(Error::limit(format!("the request is longer than {mebibytes} MiB")));
    }
    let values = || request.bytes().filter(|byte| matches!(byte, b',' | b'[' | b'{')).count();
    if request.len() > MAX_REQUEST_VALUES && values() > MAX_REQUEST_VALUES {
        return Err(Error::limit(format!("the request has over {MAX_REQUEST_VALUES} values")));
    }
    Ok(())
}

/// The reply to a refused request: `{"error": {"message": ...}}`. The message is complete. For a
/// form that shows errors beside their fields, `key`, `problem` and `help` repeat its parts, and
/// `cause`, `missing_key`, `suggestions` and `cure` give them as data.
pub fn error_reply(error: &Error) -> String {
    let cure = match error.cure() {
        Some(Cure::SetKey(key)) => format!(" (key `{key}`)"),
        Some(Cure::Ask(operation)) => format!(" (operation `{operation}`)"),
        _ => String::new(),
    };
    let mut fields = json!(error.cause());
    fields["message"] = format!("{error}{cure}").into();
    fields["problem"] = error.message().into();
    if let Some(key) = error.key() {
        fields["key"] = key.into();
    }
    if let Some(help) = error.help() {
        fields["help"] = help.into();
    }
    if !error.suggestions().is_empty() {
        fields["suggestions"] = error.suggestions().into();
    }
    if let Some(cure) = error.cure() {
        fields["cure"] = json!(cure);
    }
    json!({ "error": fields }).to_string()
}
