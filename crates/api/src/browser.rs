//! The door of the WebAssembly build. Coming through [`operation`](crate::operation) would bring in
//! every operation and every schema, which is a third of the site's size. So the page's operations
//! are picked out of the descriptors while compiling.

use luckwright_core::{Progress, Result, names};
use luckwright_request::{Answer, PageFile};

use crate::DESCRIPTORS;

/// Room for every operation of the page. The build fails if it is too little.
const SLOTS: usize = 96;

const ON_PAGE: [Option<(&str, Answer)>; SLOTS] = {
    let (mut found, mut count) = ([None; SLOTS], 0);
    let mut descriptors = DESCRIPTORS;
    while let [descriptor, later @ ..] = descriptors {
        let mut groups = descriptor.operations;
        while let [group, later @ ..] = groups {
            let mut operations = *group;
            while let [operation, later @ ..] = operations {
                found[count] = operation.for_site();
                count += found[count].is_some() as usize;
                operations = later;
            }
            groups = later;
        }
        descriptors = later;
    }
    found
};

/// As [`Operation::answer`](crate::Operation::answer), for the operations that the static site has.
///
/// # Errors
/// If `name` is not one of those, or the request is refused.
pub fn answer_in_browser(name: &str, request: &str, progress: &dyn Progress) -> Result<String> {
    let answer = names::lookup("operation", name, ON_PAGE.into_iter().flatten())?;
    answer(request, &[], progress)
}

/// The kind of file with this name, among those that the page opens.
pub(crate) fn page_file(name: &str) -> Result<PageFile> {
    const FILES: [Option<PageFile>; SLOTS] = {
        let (mut found, mut count) = ([None; SLOTS], 0);
        let mut descriptors = DESCRIPTORS;
        while let [descriptor, later @ ..] = descriptors {
            let mut kinds = descriptor.file_kinds;
            while let [kind, later @ ..] = kinds {
                found[count] = kind.for_page();
                count += 1;
                kinds = later;
            }
            descriptors = later;
        }
        found
    };
    names::lookup("kind of file", name, FILES.into_iter().flatten().map(|kind| (kind.name, kind)))
}
