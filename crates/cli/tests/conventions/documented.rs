//! Runs the examples of the README, the manual and every `--help`.

use std::fs;
use std::path::{Path, PathBuf};

use luckwright_request::Document;
use serde_json::Value;

use crate::support::{Run, Sandbox};
use crate::{help, user_files};

/// The README and the manual, each with its text.
fn manual() -> Vec<(PathBuf, String)> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let within = |folder: PathBuf| {
        fs::read_dir(folder).into_iter().flatten().map(|entry| entry.unwrap().path())
    };
    let pages = within(root.join("docs")).flat_map(|path| within(path.clone()).chain([path]));
    (pages.chain([root.join("README.md")]))
        .filter(|path| path.extension().is_some_and(|extension| extension == "md"))
        .map(|path| (path.clone(), fs::read_to_string(path).unwrap().replace("\r\n", "\n")))
        .collect()
}

/// The language and text of each fenced block.
fn blocks(page: &str) -> Vec<(&str, &str)> {
    page.split("```").skip(1).step_by(2).map(|block| block.split_once('\n').unwrap()).collect()
}

fn prose(page: &str) -> String {
    page.split("```").step_by(2).collect()
}

/// Runs a line as a shell would, among the files that it names. `None` if it is not our command.
pub(crate) fn run_line(line: &str) -> Option<Run> {
    let line = line.replace("cargo run --release --", "luckwright");
    let words = shlex::split(&line)?;
    let mut words: Vec<&str> = words.iter().map(String::as_str).collect();
    let input = match words[..] {
        ["echo", input, "|", "luckwright", ..] => input,
        ["luckwright", ..] => "",
        _ => return None,
    };
    words.drain(..=words.iter().position(|&word| word == "luckwright")?);
    words.truncate(words.iter().position(|word| [">", "<"].contains(word)).unwrap_or(words.len()));

    let sandbox = Sandbox::new();
    for pair in words.windows(2).filter(|pair| pair[0] != "-o") {
        user_files::contents(pair[1]).map(|bytes| sandbox.write(pair[1], bytes));
    }
    let is_live = ["--retroarch", "--sni"].iter().any(|flag| words.contains(flag));
    if is_live
        || words.contains(&"serve")
        || words.contains(&"watch") && !words.contains(&"--state")
    {
        // These wait for a browser or an emulator, so only their flags are checked here.
        words.push("--help");
    } else if words.starts_with(&["rogue", "search"]) && !words.contains(&"--second") {
        // A sixtieth of the seeds, since tests are built without full optimisation.
        words.extend(["--second", "3"]);
    }
    let run = sandbox.pipe(&words, input.as_bytes());
    assert_eq!(run.code, 0, "{line}\n{}{}", run.stdout, run.stderr);
    Some(run)
}

/// A block's lines, with those that continue joined.
fn lines(block: &str) -> Vec<String> {
    block
        .replace("\\\n", " ")
        .replace("|\n  luckwright", "| luckwright")
        .lines()
        .map(str::to_owned)
        .collect()
}

/// Checks that each line of an excerpt is printed, in order. `...` stands for lines left out.
fn assert_shows(run: &Run, excerpt: &[String]) {
    let squeeze =
        |line: &str| line.replace('─', "").split_whitespace().collect::<Vec<_>>().join(" ");
    let mut printed = run.stdout.lines().map(squeeze);
    for line in excerpt.iter().map(|line| squeeze(line)) {
        let shown = ["", "..."].contains(&&*line) || printed.any(|printed| printed == line);
        assert!(shown, "no {line:?}, or not in its place, in:\n{}", run.stdout);
    }
}

#[test]
fn the_examples_of_each_help_run() {
    for (command, help) in help::pages() {
        let examples = lines(&help[help.rfind("\nExample").unwrap()..]);
        assert!(examples.iter().filter_map(|line| run_line(line)).count() > 0, "{command}");
    }
}

#[test]
fn the_commands_of_the_manual_run_and_print_what_it_shows() {
    let (mut commands, mut excerpts) = (0, 0);
    for (_, page) in manual() {
        for (language, block) in blocks(&page) {
            let lines = lines(block);
            if language == "sh" {
                commands += lines.iter().filter_map(|line| run_line(line)).count();
            }
            for part in
                lines.chunk_by(|_, next| !next.starts_with("$ ")).filter(|_| language == "console")
            {
                assert_shows(&run_line(&part[0][2..]).unwrap(), &part[1..]);
                excerpts += usize::from(part.len() > 1);
            }
        }
    }
    assert!(commands >= 20 && excerpts >= 10, "{commands} commands, {excerpts} excerpts");
}

#[test]
fn the_files_of_the_manual_open() {
    let mut opened = 0;
    for (_, page) in manual() {
        for (_, file) in blocks(&page).into_iter().filter(|&(language, _)| language == "toml") {
            if !file.contains("[[members]]") && !file.contains("legs") {
                let keys: Value = Document::new(file.as_bytes()).unwrap().decode().unwrap();
                let opens =
                    luckwright_api::file_kinds().any(|kind| kind.check(keys.clone()).is_ok());
                assert!(opens, "no kind of file is like this:\n{file}");
                continue;
            }
            let command: &[&str] = if file.contains("[[members]]") {
                &["deathlord", "party", "-"]
            } else {
                &["ff6", "walk", "-", "--rom", "rom"]
            };
            let rom = user_files::contents("ff6.sfc").unwrap();
            Sandbox::new().write("rom", rom).pipe(command, file.as_bytes()).expect(0, &[]);
            opened += 1;
        }
    }
    assert!(opened >= 2);
}

/// A whole command in a table is run. One in a sentence must at least exist, with its flags.
#[test]
fn the_commands_and_requests_in_the_text_exist() {
    let mut checked = 0;
    for line in manual().iter().flat_map(|(_, page)| lines(&prose(page))) {
        let spans: Vec<&str> = line.split('`').skip(1).step_by(2).collect();
        if let [op, request] = spans[..]
            && line.starts_with('|')
            && request.starts_with('{')
            && !request.contains("...")
            && luckwright_api::operation(op).is_ok()
        {
            let reply: Value =
                run_line(&format!("echo '{request}' | luckwright batch {op}")).unwrap().json();
            assert!(reply.is_object());
        }
        for command in spans.into_iter().filter(|span| span.starts_with("luckwright ")) {
            let is_placeholder = |word: &&str| word.chars().all(|c| c.is_ascii_uppercase());
            let words: Vec<&str> = command
                .split(' ')
                .take_while(|word| !is_placeholder(word) && *word != ">")
                .collect();
            let is_whole = words.join(" ") == command;
            if is_whole && line.starts_with('|') && line.contains(&format!("| `{command}` |")) {
                run_line(command);
            } else {
                let last_flag = usize::from(!is_whole && words.last().unwrap().starts_with("--"));
                run_line(&format!("{} --help", words[..words.len() - last_flag].join(" ")));
            }
            checked += 1;
        }
    }
    assert!(checked >= 30, "{checked}");
}

#[test]
fn every_link_of_the_manual_leads_somewhere() {
    let anchor = |heading: &str| {
        let kept = heading.chars().filter(|&c| c.is_alphanumeric() || " -_".contains(c));
        kept.collect::<String>().trim().to_lowercase().replace(' ', "-")
    };
    for (path, page) in manual() {
        let prose = prose(&page);
        let links = prose.split("](").skip(1).map(|rest| rest.split(')').next().unwrap());
        for link in links.filter(|link| !link.starts_with("http")) {
            let (file, section) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { path.clone() } else { path.with_file_name(file) };
            assert!(target.exists(), "{path:?}: {link}");
            if !section.is_empty() {
                let text = fs::read_to_string(target).unwrap();
                let mut headings = text.lines().filter(|line| line.starts_with('#'));
                assert!(headings.any(|heading| anchor(heading) == section), "{path:?}: {link}");
            }
        }
    }
}
