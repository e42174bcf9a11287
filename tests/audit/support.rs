//! Two correct blocks, and ways to run the commands on edited copies of them.

use std::path::Path;

use assert_cmd::Command;
use serde_json::Value;

/// Str +3, Dex +1, Con +2, Int -1, Wis +1, Cha +0; proficiency +2.
pub(crate) const WARDEN: &str = "\
## Toll Warden
*Medium humanoid (human), lawful neutral*

**Armor Class** 16 (chain shirt, shield)
**Hit Points** 39 (6d8 + 12)
**Speed** 30 ft.

| STR | DEX | CON | INT | WIS | CHA |
|:-:|:-:|:-:|:-:|:-:|:-:|
| 16 (+3) | 12 (+1) | 14 (+2) | 9 (-1) | 13 (+1) | 10 (+0) |

**Saving Throws** Con +4
**Skills** Athletics +5, Perception +3
**Damage Resistances** cold
**Senses** passive Perception 13
**Languages** Common, Dwarvish
**Challenge** 2 (450 XP)

***Stubborn.*** The warden never gives change.

### Actions
***Longsword.*** *Melee Weapon Attack:* +5 to hit, reach 5 ft., one target. *Hit:* 7 (1d8 + 3) slashing damage, or 8 (1d10 + 3) slashing damage if used with two hands.

***Drop the Bar (Recharge 5-6).*** Anyone under the gate makes a DC 13 Strength saving throw or takes 10 (3d6) bludgeoning damage.
";

/// Str +4, Dex +2, Con +3, Int -2, Wis +1, Cha -1; proficiency +3.
pub(crate) const NEWT: &str = "\
Kiln Newt
Large Elemental, Unaligned
AC 15 Initiative +5 (15) HP 85 (10d10 + 30) Speed 30 ft., Climb 20 ft.
MOD SAVE MOD SAVE MOD SAVE
Str 18 +4 +4 Dex 14 +2 +5 Con 16 +3 +3
Int 6 -2 -2 Wis 12 +1 +1 Cha 8 -1 -1
Skills Perception +4, Stealth +8 Immunities Fire Senses Darkvision 60 ft.;
Passive Perception 14 Languages None CR 5 (XP 1,800; PB +3)

Actions
Bite. Melee Attack Roll: +7, reach 5 ft. Hit: 13 (2d8 + 4) Piercing damage plus 3 (1d6) Fire damage. The newt holds on (escape DC 15).
Cough (Recharge 6). Dexterity Saving Throw: DC 14, whoever is in front. Failure: 21 (6d6) Fire damage.
";

pub(crate) fn rulec(folder: &Path) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_rulec"));
    command.current_dir(folder).env("NO_COLOR", "1");
    command
}

pub(crate) struct Run {
    pub(crate) status: i32,
    pub(crate) out: String,
    pub(crate) err: String,
}

impl Run {
    pub(crate) fn lines(&self) -> Vec<Value> {
        self.out.lines().map(|line| serde_json::from_str(line).expect(line)).collect()
    }
}

pub(crate) fn run_in(folder: &Path, arguments: &[&str]) -> Run {
    let output = rulec(folder).args(arguments).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Run { status: output.status.code().unwrap(), out: text(output.stdout), err: text(output.stderr) }
}

/// A folder that holds `blocks.md`.
pub(crate) fn folder_with(blocks: impl AsRef<[u8]>) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("blocks.md"), blocks).unwrap();
    folder
}

pub(crate) fn audit(blocks: impl AsRef<[u8]>, flags: &[&str]) -> Run {
    run_in(folder_with(blocks).path(), &[&["audit", "blocks.md"], flags].concat())
}

/// The JSON line of each block.
pub(crate) fn reports(blocks: impl AsRef<[u8]>) -> Vec<Value> {
    let run = audit(blocks, &["--format", "json", "--strict"]);
    assert!(!run.out.is_empty(), "{}", run.err);
    run.lines()
}

/// A report's findings, each as `field printed -> derived`.
pub(crate) fn summary(report: &Value) -> Vec<String> {
    let bare = |value: &Value| value.as_str().map_or_else(|| value.to_string(), str::to_owned);
    let line = |finding: &Value| {
        format!("{} {} -> {}", bare(&finding["field"]), bare(&finding["printed"]), bare(&finding["derived"]))
    };
    report["findings"].as_array().unwrap().iter().map(line).collect()
}

/// The `field` of each item under `key`.
pub(crate) fn fields<'a>(report: &'a Value, key: &str) -> Vec<&'a str> {
    report[key].as_array().into_iter().flatten().map(|item| item["field"].as_str().unwrap()).collect()
}

#[track_caller]
pub(crate) fn edited(block: &str, edits: &[(&str, &str)]) -> String {
    edits.iter().fold(block.to_owned(), |block, (old, new)| {
        assert!(block.contains(old), "no `{old}` to replace");
        block.replace(old, new)
    })
}
