//! The tree of commands, as `--help` shows it.

use crate::support::run;

/// Each command's words, such as `ff6 battle`, with its help.
pub(crate) fn pages() -> Vec<(String, String)> {
    let mut pages = Vec::new();
    add(&[], &mut pages);
    pages
}

fn add(words: &[&str], pages: &mut Vec<(String, String)>) {
    let help = run(&[words, &["--help"]].concat()).expect(0, &[]).fits_100_columns().stdout.clone();
    pages.push((words.join(" "), help.clone()));
    let listed = help.lines().skip_while(|&line| line != "Commands:").skip(1);
    for line in listed.take_while(|line| !line.is_empty()) {
        // A wrapped description is indented further, and so has no first word.
        let name = line[2..].split(' ').next().unwrap();
        if !["", "help"].contains(&name) {
            add(&[words, &[name]].concat(), pages);
        }
    }
}
