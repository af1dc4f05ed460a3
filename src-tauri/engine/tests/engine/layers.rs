//! The engine's layers import only from those before them, and no files import each other in a circle.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

/// In the order of `docs/architecture.md`.
const LAYERS: [&str; 14] = [
    "model",
    "read",
    "shape",
    "mapping",
    "rules",
    "check",
    "store",
    "ledger",
    "review",
    "export",
    "load",
    "automation",
    "view",
    "workspace",
];

/// The source text of each module, by its path from the crate's root, such as `read::text`.
#[derive(Clone)]
struct Modules(BTreeMap<String, String>);

#[derive(Clone, Copy, PartialEq)]
enum Use {
    Taken,
    PassedOn,
}

fn join(parent: &str, child: &str) -> String {
    if parent.is_empty() { child.to_owned() } else { format!("{parent}::{child}") }
}

fn parent(path: &str) -> &str {
    path.rsplit_once("::").map_or("", |(parent, _)| parent)
}

/// `a::{b, c::{d, e}}` as `a::b`, `a::c::d` and `a::c::e`.
fn flatten(tree: &str) -> Vec<String> {
    let Some((prefix, rest)) = tree.split_once('{') else {
        let path = tree.split(" as ").next().unwrap().trim();
        return if path.is_empty() { Vec::new() } else { vec![path.to_owned()] };
    };
    let mut depth = 0;
    let branches = rest[..rest.rfind('}').unwrap()].split(|mark| {
        depth += i32::from(mark == '{') - i32::from(mark == '}');
        mark == ',' && depth == 0
    });
    branches.flat_map(flatten).map(|path| format!("{}{path}", prefix.trim())).collect()
}

impl Modules {
    /// Every module but those that only tests compile.
    fn of_the_engine() -> Self {
        let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
        let (mut modules, mut waiting) = (BTreeMap::new(), vec![(String::new(), source.join("lib.rs"))]);
        while let Some((path, file)) = waiting.pop() {
            let text = fs::read_to_string(&file).unwrap();
            let text = text.split("#[cfg(test)]\nmod tests {").next().unwrap();
            for (_, line) in text.lines().zip(text.lines().skip(1)).filter(|(above, _)| *above != "#[cfg(test)]") {
                let declared = line.strip_suffix(';').and_then(|line| line.split_once("mod "));
                let Some((_, name)) = declared.filter(|(before, _)| before.is_empty() || before.starts_with("pub"))
                else {
                    continue;
                };
                let child = join(&path, name);
                let folder = source.join(child.replace("::", "/"));
                let file = Some(folder.with_extension("rs")).filter(|file| file.exists());
                waiting.push((child, file.unwrap_or(folder.join("mod.rs"))));
            }
            let code: Vec<&str> = text.lines().filter(|line| !line.trim_start().starts_with("//")).collect();
            modules.insert(path, code.join("\n"));
        }
        Self(modules)
    }

    /// A path as `module` writes it, from the crate's root. None for another crate's.
    fn absolute(&self, module: &str, path: &str) -> Option<String> {
        let path = path.trim_end_matches("::self");
        let (first, rest) = path.split_once("::").unwrap_or((path, ""));
        match first {
            "crate" => Some(rest.to_owned()),
            "self" => Some(join(module, rest)),
            "super" if rest.starts_with("super") => self.absolute(parent(module), rest),
            "super" => Some(join(parent(module), rest)),
            _ => self.0.contains_key(&join(module, first)).then(|| join(module, path)),
        }
    }

    /// The paths into the engine that a module writes, in `use` statements and in its code.
    fn paths(&self, module: &str, wanted: Use) -> Vec<String> {
        let (mut paths, mut lines) = (Vec::new(), self.0[module].lines());
        while let Some(line) = lines.next() {
            let (usage, written) = match line.trim_start().split_once("use ") {
                Some((before, tree)) if before.is_empty() || before.starts_with("pub") && !before.contains("fn") => {
                    let mut tree = tree.to_owned();
                    while !tree.contains(';') {
                        tree += lines.next().unwrap();
                    }
                    (if before.is_empty() { Use::Taken } else { Use::PassedOn }, flatten(tree.trim_end_matches(';')))
                }
                _ if !line.contains("::") => continue,
                _ => {
                    let code = line.replace("pub(in crate", "");
                    let words = code.split(|letter: char| !letter.is_alphanumeric() && !"_:".contains(letter));
                    (
                        Use::Taken,
                        words
                            .map(|word| word.trim_matches(':'))
                            .filter(|word| word.contains("::"))
                            .map(str::to_owned)
                            .collect(),
                    )
                }
            };
            paths.extend(written.iter().filter(|_| usage == wanted).filter_map(|path| self.absolute(module, path)));
        }
        paths
    }

    /// The module that defines what a path names, following re-exports.
    fn definer(&self, path: &str, reexports: &BTreeMap<&str, Vec<String>>) -> String {
        let mut module = path;
        while !self.0.contains_key(module) {
            module = parent(module);
        }
        let Some(item) = path[module.len()..].split("::").find(|part| !part.is_empty()) else { return module.into() };
        let defines = |glob: &str| {
            ["struct", "enum", "fn"].iter().any(|kind| self.0[parent(glob)].contains(&format!("{kind} {item} ")))
        };
        let gives = |path: &&String| path.ends_with(&format!("::{item}")) || path.ends_with('*') && defines(path);
        match reexports[module].iter().find(gives) {
            Some(path) => self.definer(&join(parent(path), item), reexports),
            None => module.to_owned(),
        }
    }

    /// For each module, those that it takes something from. Passing an item on with `pub use` is not taking it.
    fn imports(&self) -> BTreeMap<String, BTreeSet<String>> {
        let reexports = self.0.keys().map(|module| (module.as_str(), self.paths(module, Use::PassedOn))).collect();
        let of = |module: &String| {
            let definers = self.paths(module, Use::Taken).into_iter().map(|path| self.definer(&path, &reexports));
            (module.clone(), definers.filter(|definer| definer != module).collect())
        };
        self.0.keys().map(of).collect()
    }

    fn imports_against_the_order(&self) -> Vec<String> {
        let rank = |module: &str| {
            let layer = module.split("::").next().unwrap();
            LAYERS.iter().position(|known| *known == layer).unwrap_or_else(|| panic!("{module:?} is in no layer"))
        };
        let mut faults = Vec::new();
        for (module, imports) in self.imports().iter().filter(|(module, _)| !module.is_empty()) {
            let later = imports.iter().filter(|import| rank(import) > rank(module));
            faults.extend(later.map(|import| format!("{module} imports {import}")));
        }
        faults
    }

    /// Each circle that a depth-first walk closes.
    fn circles(&self) -> Vec<String> {
        fn visit<'a>(
            module: &'a str,
            imports: &'a BTreeMap<String, BTreeSet<String>>,
            trail: &mut Vec<&'a str>,
            done: &mut BTreeSet<&'a str>,
        ) -> Vec<String> {
            if let Some(start) = trail.iter().position(|earlier| *earlier == module) {
                return vec![format!("{} -> {module}", trail[start..].join(" -> "))];
            }
            if !done.insert(module) {
                return Vec::new();
            }
            trail.push(module);
            let circles = imports[module].iter().flat_map(|next| visit(next, imports, trail, done)).collect();
            trail.pop();
            circles
        }
        let (imports, mut done) = (self.imports(), BTreeSet::new());
        imports.keys().flat_map(|module| visit(module, &imports, &mut Vec::new(), &mut done)).collect()
    }

    fn with_line(mut self, module: &str, line: &str) -> Self {
        self.0.get_mut(module).unwrap().insert_str(0, &format!("{line}\n"));
        self
    }
}

#[test]
fn each_layer_imports_only_from_those_before_it() {
    let faults = Modules::of_the_engine().imports_against_the_order();
    assert!(faults.is_empty(), "\n{}", faults.join("\n"));
}

#[test]
fn no_files_import_each_other_in_a_circle() {
    let circles = Modules::of_the_engine().circles();
    assert!(circles.is_empty(), "\n{}", circles.join("\n"));
}

#[test]
fn an_import_against_the_order_is_found_however_it_is_written() {
    let engine = Modules::of_the_engine();
    for line in [
        "use crate::workspace::Workspace;",
        "use crate::{Code, Workspace as Facade};",
        "use super::super::workspace::{self, Workspace};",
        "fn open() { crate::workspace::Workspace::default_dir(); }",
    ] {
        let faults = engine.clone().with_line("model::cells", line).imports_against_the_order();
        assert!(faults.iter().any(|fault| fault.starts_with("model::cells imports workspace")), "{line}");
    }
}

#[test]
fn a_circle_is_found() {
    let pair = Modules::of_the_engine().with_line("model::job", "use super::relay::relay;");
    let circles = pair.with_line("model::relay", "use super::job::Job;").circles();
    assert!(circles.iter().any(|circle| circle.contains("model::job") && circle.contains("model::relay")));
}
