//! The notices that must go with a build: each linked crate's licence, in its own words.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;
use std::fs;
use std::path::Path;

use anyhow::{Context, Result, ensure};

use crate::folders;
use crate::linked::Crate;

/// Licences that ask for no more than these notices give. For the MPL that includes saying where
/// the source is.
const ACCEPTED: [&str; 10] = [
    "0BSD",
    "Apache-2.0",
    "BSD-2-Clause",
    "BSD-3-Clause",
    "ISC",
    "MIT",
    "MPL-2.0",
    "Unicode-3.0",
    "Unlicense",
    "Zlib",
];

/// How the name of a file of terms begins.
const FILE_NAMES: [&str; 6] = ["copying", "copyright", "licence", "license", "notice", "unlicense"];

const OPENING: &str = "\
These crates are linked in, unchanged, with Rust's standard library (MIT OR Apache-2.0). The source
of each is at the address beside it. Their own licence files follow the list. A crate that comes
with none is under the standard text of the licence that it names, and its authors are given.

";

/// One text for all of `crates`. A file that several of them have is given once.
pub fn of(crates: &[Crate]) -> Result<String> {
    let (mut notices, mut owners) = (OPENING.to_owned(), BTreeMap::<_, BTreeSet<_>>::new());
    for one in BTreeSet::from_iter(crates) {
        let Crate { name, version, licence, repository, .. } = one;
        ensure!(
            is_accepted(licence),
            "{name} is under {licence:?}. If that allows it to be shipped, add it to {}",
            file!()
        );
        writeln!(notices, "{name} {version}, {licence}, {repository}")?;
        let terms = terms_in(&one.folder).with_context(|| format!("the licence of {name}"))?;
        if terms.is_empty() {
            let authors = one.authors.join(", ");
            let authors = if authors.is_empty() { "its contributors" } else { &authors };
            writeln!(notices, "    Copyright {authors}")?;
        }
        for text in terms {
            owners.entry(text).or_default().insert(name.as_str());
        }
    }
    for (text, names) in owners {
        let (rule, names) = ("=".repeat(80), Vec::from_iter(names).join(", "));
        write!(notices, "\n{rule}\n{names}\n{rule}\n\n{text}\n")?;
    }
    Ok(notices)
}

fn is_accepted(expression: &str) -> bool {
    let has_one =
        |choice: &str| choice.split([' ', '/', '(', ')']).any(|id| ACCEPTED.contains(&id));
    expression.split(" AND ").all(has_one)
}

/// The text of each licence file at the top of a crate, or below a folder there that is so named.
fn terms_in(folder: &Path) -> Result<Vec<String>> {
    let mut texts = Vec::new();
    for file in folders::files_below(folder)? {
        let path = file.to_string_lossy().to_lowercase();
        if FILE_NAMES.iter().any(|start| path.starts_with(start)) {
            let text = String::from_utf8_lossy(&fs::read(folder.join(file))?).replace('\r', "");
            texts.push(text.trim_end().to_owned());
        }
    }
    Ok(texts)
}

#[cfg(test)]
mod tests {
    use xshell::Shell;

    use super::*;

    fn crate_in(folder: &Path, name: &str, licence: &str, files: &[(&str, &str)]) -> Crate {
        let folder = folder.join(name);
        for (file, text) in files.iter().chain(&[("lib.rs", "code")]) {
            Shell::new().unwrap().write_file(folder.join(file), text).unwrap();
        }
        let [name, licence, version, repository, author] =
            [name, licence, "1.0.0", "URL", "Ada"].map(String::from);
        Crate { name, version, licence, authors: vec![author], repository, folder }
    }

    #[test]
    fn a_shared_text_is_given_once_and_a_crate_with_none_has_its_authors_named() {
        let folder = Shell::new().unwrap().create_temp_dir().unwrap();
        let a = crate_in(folder.path(), "a", "MIT", &[("LICENSE", "Same"), ("NOTICE", "Thanks")]);
        let b = crate_in(folder.path(), "b", "MIT", &[("licenses/b/MIT.txt", "Same\r\n")]);
        let c = crate_in(folder.path(), "c", "Zlib", &[]);
        let notices = of(&[c, a.clone(), b, a]).unwrap().replace(&"=".repeat(80), "=");
        assert_eq!(
            notices.strip_prefix(OPENING).unwrap(),
            "a 1.0.0, MIT, URL\nb 1.0.0, MIT, URL\nc 1.0.0, Zlib, URL\n    Copyright Ada\n\
             \n=\na, b\n=\n\nSame\n\n=\na\n=\n\nThanks\n"
        );
    }

    #[test]
    fn a_licence_that_asks_for_more_stops_the_build() {
        for expression in ["MIT/Apache-2.0", "GPL-3.0 OR MIT", "(MIT OR Zlib) AND Unicode-3.0"] {
            assert!(is_accepted(expression), "{expression}");
        }
        let folder = Shell::new().unwrap().create_temp_dir().unwrap();
        for expression in ["", "GPL-3.0", "MIT AND GPL-3.0"] {
            let error = of(&[crate_in(folder.path(), "a", expression, &[])]).unwrap_err();
            assert!(error.to_string().starts_with("a is under"), "{error}");
        }
    }
}
