//! The layers of `docs/architecture.md`.

use crate::helpers::root;

/// From the bottom up. Modules in one group know nothing of each other.
const LAYERS: [&[&str]; 10] = [
    &["foundation"],
    &["phonology"],
    &["ot", "morphology"],
    &["syntax"],
    &["analysis"],
    &["render"],
    &["ide", "api"],
    &["disk"],
    &["lsp"],
    &["cli"],
];

#[test]
fn imports_run_one_way() {
    let layer = |module: &str| LAYERS.iter().position(|group| group.contains(&module));
    let (source, mut imports) = (root().join("src"), 0);
    for entry in walkdir::WalkDir::new(&source).into_iter().map(Result::unwrap).filter(|entry| entry.path().is_file()) {
        let top = entry.path().strip_prefix(&source).unwrap().with_extension("");
        let own = top.iter().next().unwrap().to_str().unwrap();
        for rest in std::fs::read_to_string(entry.path()).unwrap().split("crate::").skip(1) {
            let used = rest.split(|letter: char| !letter.is_alphabetic()).next().unwrap();
            assert!(
                used == own || layer(used).unwrap() < layer(own).unwrap(),
                "{} uses {used}",
                entry.path().display()
            );
            imports += 1;
        }
    }
    assert!(imports > 0);
}
