//! Scripts for OS-9's `modpatch`.
//!
//! ```
//! use luckwright_os9::modpatch;
//!
//! let script = modpatch::parse("* debug mode\nl rogue\nc 4aa9 26 20\nv\n")?;
//! assert_eq!(modpatch::write(&script.pokes), "L ROGUE\rC 4AA9 26 20\rV\r");
//! # Ok::<(), luckwright_core::Error>(())
//! ```

use luckwright_core::{Error, Key, Result, text};

use crate::poke::{MAX_POKES, Poke};

/// The changes of a script.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Script {
    /// Each `C` line, with the module of the `L` line before it.
    pub pokes: Vec<Poke>,
    lines: Vec<usize>,
}

impl Script {
    /// Names the line in an error that [`poke::plan`](crate::poke::plan) gave for these pokes.
    pub fn locate(&self, error: Error) -> Error {
        match error.path() {
            &[Key::Index(index)] if index < self.lines.len() => on_line(self.lines[index], &error),
            _ => error,
        }
    }
}

/// Reads a script in either case, with lines ended by CR, LF or CRLF.
///
/// # Errors
/// If a line is not understood, or the script changes nothing.
pub fn parse(script: &str) -> Result<Script> {
    let mut parsed = Script::default();
    let mut module = None;
    let script = script.trim_start_matches('\u{FEFF}').trim_end_matches(['\0', '\x1A']);
    for (number, line) in (1..).zip(script.replace("\r\n", "\n").split(['\r', '\n'])) {
        if let Some(poke) = command(line, &mut module).map_err(|error| on_line(number, &error))? {
            if parsed.pokes.len() == MAX_POKES {
                return Err(Error::limit(format!("the script has more than {MAX_POKES} changes")));
            }
            parsed.pokes.push(poke);
            parsed.lines.push(number);
        }
    }
    if parsed.pokes.is_empty() {
        return Err(Error::new("the script changes nothing")
            .with_help("write `L name`, then a line such as `C 4AA9 26 20`"));
    }
    Ok(parsed)
}

fn command(line: &str, module: &mut Option<String>) -> Result<Option<Poke>> {
    let mut words = line.split_whitespace().take_while(|word| !word.starts_with('*'));
    let Some(letter) = words.next() else { return Ok(None) };
    let operands: Vec<&str> = words.take(4).collect();
    let form = match (letter.to_ascii_uppercase().as_str(), &operands[..]) {
        ("L", [name]) if name.len() <= crate::module::MAX_NAME_BYTES => {
            *module = Some((*name).to_owned());
            return Ok(None);
        }
        ("C", [offset, old, new]) if module.is_some() => {
            let (offset, old, new) = (hex(offset)?, hex(old)?, hex(new)?);
            return Ok(Some(Poke { module: module.clone(), offset, old, new }));
        }
        // The CRC is always renewed, and a file has no interrupts to mask.
        ("V" | "M" | "U", []) => return Ok(None),
        ("C", [_, _, _]) => "put `L name` before it, to choose the module",
        ("C", _) => "write `C offset old new` in hexadecimal, as in `C 4AA9 26 20`",
        ("L", _) => "write `L` and one module name",
        _ => "a line is `L name`, `C offset old new`, `V`, `M`, `U` or `* comment`",
    };
    Err(Error::new(format!("cannot follow {}", text::quote(line.trim()))).with_help(form))
}

fn hex<T: TryFrom<u32>>(word: &str) -> Result<T> {
    let digits = word.strip_prefix('$').unwrap_or(word);
    let value = u32::from_str_radix(digits, 16).ok().filter(|_| !digits.starts_with('+'));
    value.and_then(|value| T::try_from(value).ok()).ok_or_else(|| {
        let most = 2 * size_of::<T>();
        Error::new(format!("{} is not a hexadecimal number that fits here", text::quote(word)))
            .with_help(format!("write up to {most} digits of 0-9 and A-F"))
    })
}

fn on_line(number: usize, error: &Error) -> Error {
    let placed = Error::new(format!("line {number}: {}", error.message()));
    error.help().into_iter().fold(placed, Error::with_help)
}

/// Writes pokes as OS-9 reads them: upper case, with CR line ends. Each must name its module.
pub fn write(pokes: &[Poke]) -> String {
    let mut script = String::new();
    for run in pokes.chunk_by(|a, b| a.module == b.module) {
        let module = run[0].module.as_deref().unwrap_or_default();
        script.push_str(&format!("L {}\r", module.to_ascii_uppercase()));
        for Poke { offset, old, new, .. } in run {
            script.push_str(&format!("C {offset:04X} {old:02X} {new:02X}\r"));
        }
        script.push_str("V\r");
    }
    script
}
