//! The evidence bundle.

use std::io::Read;

use sha2::{Digest, Sha256};
use vouch_engine::Code;

use super::*;

fn unpacked(desk: &Desk, load: &Load) -> BTreeMap<String, Vec<u8>> {
    desk.workspace.bundle(&load.id, &desk.path("evidence/load.zip"), &Job::default()).unwrap();
    assert_eq!(desk.listing("evidence"), ["load.zip"]);
    let mut zip = zip::ZipArchive::new(fs::File::open(desk.path("evidence/load.zip")).unwrap()).unwrap();
    let count = zip.len();
    let file = |at| {
        let (mut file, mut bytes) = (zip.by_index(at).unwrap(), Vec::new());
        file.read_to_end(&mut bytes).unwrap();
        (file.enclosed_name().unwrap().to_str().unwrap().replace('\\', "/"), bytes)
    };
    (0..count).map(file).collect()
}

#[test]
fn a_bundle_has_the_evidence_and_the_sum_of_each_file() {
    let desk = Desk::new();
    let load = desk.load("corrected-badly.csv");
    let mut files = unpacked(&desk, &load);
    let sums = String::from_utf8(files.remove("SHA256SUMS").unwrap()).unwrap();
    let listed: BTreeMap<&str, String> =
        sums.lines().map(|line| line.split_once("  ").unwrap()).map(|(sum, name)| (name, sum.into())).collect();
    assert_eq!(listed, files.iter().map(|(name, bytes)| (name.as_str(), hex::encode(Sha256::digest(bytes)))).collect());
    assert_eq!(
        files.keys().collect::<Vec<_>>(),
        [
            "README.txt",
            "audit.json",
            "original/corrected-badly.csv",
            "outputs/canonical.csv",
            "outputs/quarantine.csv",
            "outputs/report.html",
            "outputs/report.json",
            "outputs/report.pdf",
            "record-type.json",
            "settings.json",
            "tables/rules-v2.csv",
        ]
    );
    assert_eq!(files["original/corrected-badly.csv"], fs::read(fixture("corrected-badly.csv")).unwrap());

    let entries = desk.workspace.audit(Some(&load.id), None, 2).unwrap();
    assert!(entries[0].detail.contains(&hex::encode(Sha256::digest(&sums))));
    assert!(String::from_utf8_lossy(&files["audit.json"]).contains(&entries[1].hash));
    assert!(desk.workspace.load(&load.id).unwrap().paid_warning.is_none());
}

#[test]
fn a_bundle_has_the_records_of_an_undone_load_and_none_for_a_held_one() {
    let desk = Desk::new();
    let undone = desk.workspace.undo(&desk.load("clean.csv").id, "wrong client", &Job::default()).unwrap();
    assert_eq!(parse(&String::from_utf8_lossy(&unpacked(&desk, &undone)["outputs/canonical.csv"])).len(), 4);
    let held = desk.ingest("faults.csv", &IngestOptions::default());
    assert!(!unpacked(&desk, &held).contains_key("outputs/canonical.csv"));
}

#[test]
fn a_bundle_writes_over_no_other_kind_of_file() {
    let desk = Desk::new();
    fs::write(desk.path("mine.csv"), "mine").unwrap();
    let problem =
        desk.workspace.bundle(&desk.load("clean.csv").id, &desk.path("mine.csv"), &Job::default()).unwrap_err();
    assert_eq!((problem.code, desk.text("mine.csv").as_str()), (Code::OutputExists, "mine"));
}
