//! The workload in Lua and in Rhai, with its facts as flat arrays and its rows counted from 1.

use crate::workload::{ARMOR, Creature, HIT_DICE, SPEEDS, WEAPONS, XP};
use crate::{Contender, Result};

/// Added to a modifier that a weapon cannot use, so that `max` picks the other without a branch.
const UNUSABLE: i64 = -100;

fn tables() -> [(&'static str, Vec<i64>); 9] {
    [
        ("hit_die", HIT_DICE.into()),
        ("race_speed", SPEEDS.into()),
        ("armor_base", ARMOR.map(|(base, ..)| base).into()),
        ("least_dex", ARMOR.map(|(_, least, _)| least).into()),
        ("most_dex", ARMOR.map(|(.., most)| most).into()),
        ("no_str", WEAPONS.map(|weapon| UNUSABLE * i64::from(weapon.ranged && !weapon.finesse)).into()),
        ("no_dex", WEAPONS.map(|weapon| UNUSABLE * i64::from(!weapon.ranged && !weapon.finesse)).into()),
        ("average", WEAPONS.map(|weapon| weapon.count * (weapon.faces + 1) / 2).into()),
        ("cr_xp", XP.into()),
    ]
}

fn arrays(creature: &Creature) -> [(&'static str, Vec<i64>); 3] {
    let bits = |set: u32, count: u32| (0..count).map(|bit| i64::from(set >> bit & 1)).collect();
    [("scores", creature.scores.into()), ("saves", bits(creature.saves, 6)), ("skills", bits(creature.skills, 18))]
}

fn numbers(creature: &Creature) -> impl Iterator<Item = (&'static str, i64)> {
    let &Creature { level, size, race, armor, shield, weapons: [main_hand, off_hand], cr, .. } = creature;
    let rows = [
        ("size", size),
        ("race", race),
        ("armor", armor),
        ("main_hand", main_hand),
        ("off_hand", off_hand),
        ("cr", cr),
    ];
    rows.into_iter().map(|(name, row)| (name, row as i64 + 1)).chain([("level", level), ("shield", shield.into())])
}

/// `core.lua`, with each table made by `array` and each floor division by `divide`.
fn lua_script(array: fn(String, usize) -> String, divide: fn(&str, u32) -> String) -> String {
    let declare = |(name, numbers): (&str, Vec<i64>)| {
        format!("local {name} = {}\n", array(format!("{numbers:?}").replace(['[', ']'], ""), numbers.len()))
    };
    let script = include_str!("../scripts/core.lua").replace("--TABLES", &tables().map(declare).concat());
    let scores = (1..=6).map(|ability| ("HALF", format!("scores[{ability}] - 10"), 1));
    let divisions = scores.chain([("QUARTER", "level - 1".to_owned(), 2), ("HALF", "level * (die + 1)".to_owned(), 1)]);
    divisions.fold(script, |script, (name, dividend, shift)| {
        script.replace(&format!("{name}({dividend})"), &divide(&dividend, shift))
    })
}

fn lua_tables(lua: &mlua::Lua, creatures: &[Creature]) -> Result<Vec<mlua::Table>> {
    let convert = |creature: &Creature| {
        let table = lua.create_table_from(numbers(creature))?;
        arrays(creature).into_iter().try_for_each(|(name, array)| table.set(name, array))?;
        Ok(table)
    };
    creatures.iter().map(convert).collect()
}

fn one_call_a_block(name: &'static str, script: &str, creatures: &[Creature]) -> Result<Contender> {
    let lua = mlua::Lua::new();
    let (derive, tables, out): (mlua::Function, _, _) =
        (lua.load(script).eval()?, lua_tables(&lua, creatures)?, lua.create_sequence_from([0; 41])?);
    Ok(Contender::new(name, move || {
        let _alive = &lua;
        tables.iter().map(|creature| Ok(derive.call::<i64>((creature, &out))?)).sum()
    }))
}

#[cfg(feature = "luajit")]
pub fn contenders(creatures: &[Creature]) -> Result<Vec<Contender>> {
    let shift = |dividend: &str, shift: u32| format!("bit.arshift({dividend}, {shift})");
    let on_tables = format!("local bit = bit\n{}", lua_script(|numbers, _| format!("{{{numbers}}}"), shift));
    let on_structs = format!(
        "local bit = bit\n{}",
        lua_script(|numbers, count| format!("require('ffi').new('int32_t[{}]', {{0, {numbers}}})", count + 1), shift)
    );
    Ok(vec![
        looping("LuaJIT on FFI structs, loop inside Lua", &on_structs, include_str!("../scripts/ffi.lua"), creatures)?,
        looping("LuaJIT tuned on tables, loop inside Lua", &on_tables, "return ..., {}", creatures)?,
        one_call_a_block("LuaJIT tuned on tables, one call a block", &on_tables, creatures)?,
    ])
}

/// `convert` gives the creatures and the results in the form that `script` is to use.
#[cfg(feature = "luajit")]
fn looping(name: &'static str, script: &str, convert: &str, creatures: &[Creature]) -> Result<Contender> {
    // SAFETY: mlua loads the FFI only this way, and the scripts that use it are our own.
    let lua = unsafe { mlua::Lua::unsafe_new() };
    let (_, derive_all): (mlua::Function, mlua::Function) = lua.load(script).eval()?;
    let (converted, out): (mlua::Value, mlua::Value) = lua.load(convert).call(lua_tables(&lua, creatures)?)?;
    let count = creatures.len();
    Ok(Contender::new(name, move || {
        let _alive = &lua;
        Ok(derive_all.call((&converted, count, &out))?)
    }))
}

#[cfg(feature = "lua54")]
pub fn contenders(creatures: &[Creature]) -> Result<Vec<Contender>> {
    let script =
        lua_script(|numbers, _| format!("{{{numbers}}}"), |dividend, shift| format!("({dividend}) // {}", 1 << shift));
    Ok(vec![one_call_a_block("Lua 5.4 tuned, one call a block", &script, creatures)?, rhai(creatures)?])
}

#[cfg(feature = "lua54")]
fn rhai(creatures: &[Creature]) -> Result<Contender> {
    use rhai::{Array, Dynamic, Engine, Scope};

    let array = |numbers: Vec<i64>| Dynamic::from(numbers.into_iter().map(Dynamic::from).collect::<Array>());
    let engine = Engine::new();
    let script = engine.compile(include_str!("../scripts/core.rhai"))?;
    // A scope for each creature, so that nothing is copied in while it is timed.
    let scope = |creature: &Creature| {
        let mut scope = Scope::new();
        tables()
            .into_iter()
            .chain(arrays(creature))
            .for_each(|(name, numbers)| _ = scope.push_dynamic(name, array(numbers)));
        numbers(creature).for_each(|(name, number)| _ = scope.push(name, number));
        scope
    };
    let mut scopes: Vec<Scope<'static>> = creatures.iter().map(scope).collect();
    Ok(Contender::new("Rhai, one call a block", move || {
        let run = |scope: &mut Scope<'static>| {
            let size = scope.len();
            let out = engine.eval_ast_with_scope::<Array>(scope, &script);
            scope.rewind(size);
            Ok(out?.iter().map(Dynamic::as_int).sum::<Result<i64, _>>()?)
        };
        scopes.iter_mut().map(run).sum()
    }))
}
