//! A scratch folder with a workspace in it, and the command that runs there.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};

use serde_json::Value;
use tempfile::TempDir;

pub const VOUCH: &str = env!("CARGO_BIN_EXE_vouch");

pub type Row = BTreeMap<String, String>;

pub fn fixtures() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../fixtures")
}

pub fn case_files() -> PathBuf {
    fixtures().join("cases/files")
}

pub fn exit_code(status: &str) -> i32 {
    match status {
        "ok" | "loaded" | "already_loaded" => 0,
        "problems" => 1,
        "usage" => 2,
        "held" => 3,
        "needs_answer" => 4,
        "refused" => 5,
        "failed" => 6,
        other => panic!("{other} is not a status"),
    }
}

/// The JSON that a run printed, once its exit status is seen to go with it.
pub fn answer(output: &Output) -> Value {
    let said = || format!("{}{}", String::from_utf8_lossy(&output.stdout), String::from_utf8_lossy(&output.stderr));
    let json: Value = serde_json::from_slice(&output.stdout).unwrap_or_else(|_| panic!("not JSON: {}", said()));
    let code = exit_code(json["status"].as_str().unwrap());
    assert_eq!(output.status.code(), Some(code), "{}", said());
    assert_eq!((json["code"].is_string(), json["message"].is_string()), (code != 0, code != 0), "{}", said());
    json
}

pub fn parse_csv(text: &str) -> Vec<Row> {
    csv::Reader::from_reader(text.as_bytes()).into_deserialize().map(Result::unwrap).collect()
}

/// Every file in a folder and below it.
pub fn files_in(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).into_iter().flatten().map(|entry| entry.unwrap().path());
    paths.flat_map(|path| if path.is_dir() { files_in(&path) } else { vec![path] }).collect()
}

pub struct Sandbox {
    folder: TempDir,
    pub variables: BTreeMap<&'static str, String>,
}

impl Sandbox {
    /// With copies of these files of the acceptance cases.
    pub fn with(files: &[&str]) -> Self {
        let sandbox = Self { folder: tempfile::tempdir().unwrap(), variables: BTreeMap::new() };
        for file in files {
            fs::copy(case_files().join(file), sandbox.path(file)).unwrap();
        }
        sandbox
    }

    /// Another with the same files and workspace.
    pub fn duplicate(&self) -> Self {
        let twin = Self { variables: self.variables.clone(), ..Self::with(&[]) };
        for file in files_in(self.folder.path()) {
            let to = twin.folder.path().join(file.strip_prefix(self.folder.path()).unwrap());
            fs::create_dir_all(to.parent().unwrap()).unwrap();
            fs::copy(file, to).unwrap();
        }
        twin
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        fs::write(self.path(name), content).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap_or_else(|error| panic!("{name}: {error}"))
    }

    /// Any program, in the folder, with none of the user's own Vouch variables.
    pub fn program(&self, program: impl AsRef<std::ffi::OsStr>) -> Command {
        let mut command = Command::new(program);
        for (name, _) in std::env::vars_os().filter(|(name, _)| name.to_string_lossy().starts_with("VOUCH_")) {
            command.env_remove(name);
        }
        command.current_dir(self.folder.path()).env("VOUCH_WORKSPACE", self.path("workspace")).envs(&self.variables);
        command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    /// `vouch`, with `words` split as a shell would.
    pub fn command(&self, words: &str) -> Command {
        let mut command = self.program(VOUCH);
        command.args(shlex::split(words).unwrap());
        command
    }

    pub fn json(&self, words: &str) -> Value {
        answer(&self.command(words).arg("--json").output().unwrap())
    }

    /// The JSON of a run that must end with this status.
    #[track_caller]
    pub fn expect(&self, status: &str, words: &str) -> Value {
        let json = self.json(words);
        assert_eq!(json["status"], status, "vouch {words}: {json}");
        json
    }

    /// What a run that must succeed prints for a person.
    #[track_caller]
    pub fn text(&self, words: &str) -> String {
        let output = self.command(words).output().unwrap();
        assert!(output.status.success(), "vouch {words}: {}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8(output.stdout).unwrap()
    }

    /// One column of the current records, sorted.
    pub fn records(&self, column: &str) -> Vec<String> {
        let mut values: Vec<_> = parse_csv(&self.text("records")).iter().map(|row| row[column].clone()).collect();
        values.sort();
        values
    }
}

/// Fails unless `text` holds every one of `parts`.
#[track_caller]
pub fn assert_says(text: impl ToString, parts: &[&str]) {
    let text = text.to_string();
    for part in parts {
        assert!(text.contains(part), "\"{part}\" is not in:\n{text}");
    }
}
