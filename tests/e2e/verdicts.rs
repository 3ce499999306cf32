//! The browser's verifier must say of each proof what `daucus proof verify` says.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

use daucus_runtime::value::{Hash, PublicKey, Signature};
use serde_json::Value;

use crate::net::*;

/// The TypeScript package, compiled once, or `None` if it cannot be.
pub static PACKAGE: LazyLock<Option<PathBuf>> = LazyLock::new(|| {
    let package = Path::new(env!("CARGO_MANIFEST_DIR")).join("rpc/typescript");
    let (npm, _) = on_path("npm").zip(outside_program(&[package.join("node_modules")]))?;
    output_of(Command::new(npm).args(["run", "build"]).current_dir(&package));
    Some(package)
});

/// The browser's verdict on each file of a folder, by its name.
pub fn in_typescript(genesis: &Path, folder: &Path) -> Option<Value> {
    let script = PACKAGE.as_ref()?.join("dist/test/verdicts.js");
    Some(output_of(Command::new("node").arg(script).args([genesis, folder])).parse().unwrap())
}

impl Net {
    fn in_the_browser(&self, file: &str, genesis: &Path) -> Option<Value> {
        let folder = tempfile::tempdir().unwrap();
        let name = Path::new(file).file_name().unwrap().to_str().unwrap();
        std::fs::copy(self.path(file), folder.path().join(name)).unwrap();
        Some(in_typescript(genesis, folder.path())?[name].take())
    }

    /// The verdict on an authentic proof, which needs no node, and with which the browser agrees.
    #[track_caller]
    pub fn verified(&self, file: &str) -> Value {
        let verdict = self.ok(&format!("proof verify {file} --genesis genesis.json --rpc http://127.0.0.1:1"));
        if let Some(other) = self.in_the_browser(file, &self.path("genesis.json")) {
            ["valid", "concerns", "losses"]
                .iter()
                .for_each(|field| assert_eq!(other[field], verdict[field], "{other}"));
        }
        verdict
    }

    /// Asserts that the command refuses a proof and says `why`, and that the browser refuses it too.
    #[track_caller]
    pub fn refuted(&self, file: &str, genesis: &Path, why: &str) {
        self.fails(1, &format!("proof verify {file} --genesis {} --rpc http://127.0.0.1:1", genesis.display()), why);
        self.in_the_browser(file, genesis).iter().for_each(|other| assert_eq!(other["valid"], false, "{why}"));
    }
}

#[test]
fn a_node_accepts_exactly_the_signatures_that_the_shared_vectors_call_valid() {
    let vectors: Vec<Value> = serde_json::from_str(include_str!("../../docs/signatures.json")).unwrap();
    for vector in &vectors {
        let field = |name: &str| vector[name].as_str().unwrap();
        let key: PublicKey = field("key").parse().unwrap();
        let (message, signature): (Hash, Signature) =
            (field("message").parse().unwrap(), field("signature").parse().unwrap());
        assert_eq!(key.verifies(&message, &signature), vector["valid"], "{}", field("case"));
    }
    assert!([true, false].iter().all(|valid| vectors.iter().any(|it| it["valid"] == *valid)));
}
