//! The links in the docs lead somewhere.

use std::fs;
use std::path::{Path, PathBuf};

/// The lines of a page that are outside its blocks of code.
fn prose(page: &Path) -> Vec<String> {
    let text = fs::read_to_string(page).unwrap();
    text.split("```").step_by(2).flat_map(str::lines).map(str::to_owned).collect()
}

/// The name by which a link reaches a heading, as GitHub makes it.
fn anchor(heading: &str) -> String {
    let words = heading.trim_start_matches('#').trim().to_lowercase().replace(' ', "-");
    words.chars().filter(|&c| c.is_alphanumeric() || c == '-' || c == '_').collect()
}

fn leads_somewhere(page: &Path, link: &str) -> bool {
    let (file, heading) = link.split_once('#').unwrap_or((link, ""));
    let target = if file.is_empty() { page.into() } else { page.with_file_name(file) };
    let is_wanted = |line: &String| line.starts_with('#') && anchor(line) == heading;
    target.exists() && (heading.is_empty() || prose(&target).iter().any(is_wanted))
}

#[test]
fn each_link_within_the_project_reaches_its_file_and_heading() {
    let files = ["..", "../docs"].into_iter().flat_map(|folder| fs::read_dir(folder).unwrap());
    let mut pages: Vec<PathBuf> = files.map(|file| file.unwrap().path()).collect();
    pages.retain(|page| page.extension().is_some_and(|ending| ending == "md"));

    let mut links = 0;
    let mut broken = Vec::new();
    for page in &pages {
        let text = prose(page).join("\n");
        let targets = text.split("](").skip(1).filter_map(|rest| rest.split(')').next());
        for link in targets.filter(|link| !link.contains("://")) {
            links += 1;
            if !leads_somewhere(page, link) {
                broken.push(format!("{}: {link}", page.display()));
            }
        }
    }
    assert!(links > 100, "the links were not found");
    assert!(broken.is_empty(), "these links are broken:\n{}", broken.join("\n"));
}
