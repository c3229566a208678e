//! The native half of the Python package: JSON text in, JSON text out.
#![cfg(feature = "python")]

mod worker;

use luckwright_core::{Error, names};
use luckwright_request::{Blob, error_reply};
use pyo3::exceptions::PyException;
use pyo3::prelude::*;

pyo3::create_exception!(
    _engine,
    Refusal,
    PyException,
    "Holds the JSON reply to a refused request."
);

fn refusal(error: Error) -> PyErr {
    Refusal::new_err(error_reply(&error))
}

/// A file that stays on this side, so that each request need not copy or parse it again.
#[pyclass(frozen)]
struct File(Blob);

#[pymethods]
impl File {
    #[new]
    fn new(bytes: &[u8]) -> Self {
        Self(bytes.to_vec().into())
    }
}

#[pyfunction]
fn operations() -> Vec<&'static str> {
    luckwright_api::operations().map(|operation| operation.name()).collect()
}

#[pyfunction]
fn schema(name: &str, reply: bool) -> PyResult<String> {
    let operation = luckwright_api::operation(name).map_err(refusal)?;
    Ok(if reply { operation.reply_schema() } else { operation.request_schema() }.to_string())
}

#[pyfunction]
fn answer(
    python: Python<'_>,
    name: &str,
    request: String,
    files: Vec<(String, PyRef<'_, File>)>,
) -> PyResult<String> {
    let operation = luckwright_api::operation(name).map_err(refusal)?;
    let files: Vec<(String, Blob)> =
        files.into_iter().map(|(key, file)| (key, file.0.clone())).collect();
    let reply = worker::run(python, move |progress| {
        let files: Vec<_> = files.iter().map(|(key, file)| (key.as_str(), file.clone())).collect();
        operation.answer_with_files(&request, &files, progress)
    })?;
    reply.map_err(refusal)
}

#[pyfunction]
fn read_toml(kind: &str, file: &File) -> PyResult<String> {
    let kinds =
        luckwright_api::file_kinds().filter_map(|kind| Some((kind.name(), kind.read_keys()?)));
    let keys = names::lookup("kind of file", kind, kinds).and_then(|read_keys| read_keys(&file.0));
    Ok(keys.map_err(refusal)?.to_string())
}

#[pymodule]
mod _engine {
    #[pymodule_export]
    use super::{File, Refusal, answer, operations, read_toml, schema};

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
