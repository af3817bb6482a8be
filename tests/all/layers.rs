//! Imports go one way. A *layer* is a module of a crate's root, and it may import only from the
//! layers that `lib.rs` declares before it. The folders of `count` are layers among themselves.
//!
//! Comments and unit tests are exempt: they may point anywhere.

use std::fs;
use std::path::Path;

const LAYERS_OF_COUNT: [&str; 5] = ["plan", "search", "join", "schedule", "store"];

#[test]
fn no_import_goes_up() {
    for (library, least_layers) in [("queenside-core", 5), ("queenside", 11)] {
        let faults = faults_in(&Path::new("../crates").join(library).join("src"), least_layers);
        assert!(faults.is_empty(), "in {library}, these imports go up:\n{}", faults.join("\n"));
    }
}

fn faults_in(folder: &Path, least_layers: usize) -> Vec<String> {
    let root = fs::read_to_string(folder.join("lib.rs")).unwrap();
    let declared = |line: &'_ str| {
        Some(line.trim_start_matches("pub ").strip_prefix("mod ")?.strip_suffix(';')?.to_owned())
    };
    let layers: Vec<String> = root.lines().filter_map(declared).collect();
    let layers: Vec<&str> = layers.iter().map(String::as_str).collect();

    let mut files = Vec::new();
    collect_source(folder, &[], &mut files);
    assert!(layers.len() >= least_layers && files.len() > 100, "the source was not found");
    let mut faults = Vec::new();
    for (module, source) in &files {
        let module: Vec<&str> = module.iter().map(String::as_str).collect();
        for import in upward_imports(&layers, &module, source) {
            faults.push(format!("{} imports {import}", module.join("::")));
        }
    }
    faults
}

#[test]
fn every_way_of_importing_upwards_is_noticed() {
    let layers = ["board", "count", "picture"];
    for (source, expected) in [
        ("use crate::board::Square; use super::super::plan::Shard;", vec![]),
        ("// crate::picture\n#[cfg(test)]\nmod tests { use crate::picture; }", vec![]),
        ("fn f() { crate::picture::draw() }", vec!["picture::draw"]),
        ("use crate::{board::{Line, Square},\n picture};", vec!["picture"]),
        ("use crate::Picture;", vec!["Picture"]),
        ("use super::super::super::picture as p;", vec!["picture"]),
        ("use super::super::{plan, store::Merge};", vec!["count::store::Merge"]),
    ] {
        assert_eq!(
            upward_imports(&layers, &["count", "join", "cpu"], source),
            expected,
            "{source}"
        );
    }
}

/// Adds each file below `folder` but the root and the tests, as its module's path and its text.
fn collect_source(folder: &Path, parent: &[String], files: &mut Vec<(Vec<String>, String)>) {
    for entry in folder.read_dir().unwrap() {
        let path = entry.unwrap().path();
        let name = path.file_stem().unwrap().to_str().unwrap().to_owned();
        let module = if name == "mod" { parent.to_vec() } else { [parent, &[name]].concat() };
        if path.is_dir() {
            collect_source(&path, &module, files);
        } else if path.extension().is_some_and(|ending| ending == "rs")
            && module != ["lib"]
            && !module.iter().any(|name| name.ends_with("tests"))
        {
            files.push((module, fs::read_to_string(path).unwrap()));
        }
    }
}

fn upward_imports(layers: &[&str], module: &[&str], source: &str) -> Vec<String> {
    let lines = source.lines().take_while(|line| !line.starts_with("mod tests {"));
    let code = lines.map(|line| line.split("//").next().unwrap()).collect::<Vec<_>>().join(" ");
    let rank = |layers: &[&str], name: &str| layers.iter().position(|&layer| layer == name);
    let goes_up = |import: &Vec<&str>| match (module, &import[..]) {
        (["count", from, ..], ["count", to, ..]) => {
            let from = rank(&LAYERS_OF_COUNT, from);
            from.is_some() && rank(&LAYERS_OF_COUNT, to) > from
        }
        // A name of the root hides its layer, and so counts as going up.
        ([from, ..], [to, ..]) => {
            rank(layers, to).is_none() || rank(layers, to) > rank(layers, from)
        }
        _ => true,
    };
    imports(module, &code).into_iter().filter(goes_up).map(|import| import.join("::")).collect()
}

/// Every path in `code` that starts with `crate` or `super`, as seen from the crate's root.
fn imports<'a>(module: &[&'a str], code: &'a str) -> Vec<Vec<&'a str>> {
    let mut found = Vec::new();
    for (start, word) in code.match_indices("crate::").chain(code.match_indices("super::")) {
        if !code[..start].ends_with(|c: char| c == ':' || c == '_' || c.is_alphanumeric()) {
            let from = if word == "crate::" { Vec::new() } else { module.to_vec() };
            read_paths(&code[start..], from, &mut found);
        }
    }
    found
}

/// Reads a path, or a tree of them in braces, that goes on from `path`. Returns the rest of the text.
fn read_paths<'a>(text: &'a str, mut path: Vec<&'a str>, found: &mut Vec<Vec<&'a str>>) -> &'a str {
    let text = text.trim_start();
    if let Some(mut rest) = text.strip_prefix('{') {
        loop {
            rest = read_paths(rest, path.clone(), found);
            let end = rest.find([',', '}']).unwrap();
            if rest[end..].starts_with('}') {
                return &rest[end + 1..];
            }
            rest = &rest[end + 1..];
        }
    }
    let end = text.find(|c: char| c != '_' && !c.is_alphanumeric()).unwrap_or(text.len());
    match &text[..end] {
        "" if text.starts_with('}') => return text,
        "crate" | "self" | "" => {}
        "super" => drop(path.pop()),
        name => path.push(name),
    }
    match text[end..].strip_prefix("::") {
        Some(rest) => read_paths(rest, path, found),
        None => {
            found.push(path);
            &text[end..]
        }
    }
}
