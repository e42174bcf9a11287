//! Writes a random project, as text, and data files for it.
//!
//! A program is well typed unless it has slips. Each has a temper of its own: how often it dares what may fail, and whether
//! it keeps to the types that the optimiser holds in machine words.

mod expression;
mod idiom;
mod literal;
mod odds;
mod operation;
mod pattern;
mod random;
mod types;

use literal::Notation;
pub(crate) use random::Random;
use types::{ANY, Field, Named, Type};

pub(crate) const SHEET: &str = "Variant";
pub(crate) const HOUSE_RULE: &str = "later.rules";

#[derive(Clone, Debug)]
pub(crate) struct Generated {
    /// By path. A rules file has one declaration on each line, the first of which is its header.
    pub(crate) files: Vec<(String, String)>,
    /// Data files.
    pub(crate) instances: Vec<String>,
    /// Sets of names to ask for. The first has every output.
    pub(crate) requests: Vec<Vec<String>>,
    /// Whether the checker may refuse it.
    pub(crate) has_slips: bool,
}

#[derive(Clone)]
struct Function {
    name: String,
    parameters: Vec<Type>,
    result: Type,
}

struct Generator {
    random: Random,
    /// The chance in a hundred of an extreme number, or of an operation left unguarded.
    daring: usize,
    keeps_to_words: bool,
    /// The larger it is, the more of a number's formula is arithmetic.
    arithmetic_bias: usize,
    /// The mistakes still to be made.
    slips: usize,
    named: Vec<Named>,
    inputs: Vec<Field>,
    /// The rules and locals in reach, innermost last.
    names: Vec<(String, Type)>,
    functions: Vec<Function>,
    serial: usize,
    declarations: Vec<String>,
    data: Vec<(String, String)>,
}

fn commas(parts: impl IntoIterator<Item = String>) -> String {
    parts.into_iter().collect::<Vec<_>>().join(", ")
}

pub(crate) fn generate(seed: u64, instances: usize) -> Generated {
    let mut random = Random::new(seed);
    let slips = random.pick(&[0, 0, 0, 0, 1, 2]);
    let mut generator = Generator {
        daring: random.pick(&[0, 0, 2, 5, 15, 40]),
        keeps_to_words: random.percent(50),
        arithmetic_bias: random.pick(&[20, 30, 80]),
        slips,
        random,
        named: Vec::new(),
        inputs: Vec::new(),
        names: Vec::new(),
        functions: Vec::new(),
        serial: 0,
        declarations: Vec::new(),
        data: Vec::new(),
    };
    (0..generator.random.between(1, 4)).for_each(|_| generator.declare_type());
    generator.new_input(Type::Int, true);
    for _ in 0..generator.random.between(1, 4) {
        let ty = generator.new_type(2);
        generator.new_input(ty, true);
    }
    let mut layers = [Vec::new(), Vec::new(), Vec::new()];
    // No default has read the last input, so its override may read any other.
    if let Some(last) = generator.inputs.pop() {
        generator.override_value(&last.name, &last.ty, &mut layers);
        generator.inputs.push(last);
    }
    (0..generator.random.between(1, 5)).for_each(|_| generator.declare_rule(&mut layers));
    let outputs: Vec<String> = (0..generator.random.between(3, 5)).map(|_| generator.declare_output()).collect();
    layers[1].extend(generator.extend_table());

    let names = generator.inputs.iter().map(|input| &input.name).chain(generator.names.iter().map(|(name, _)| name));
    let some = names.filter(|_| generator.random.percent(25)).cloned().collect();
    let mut requests = vec![outputs.clone(), some];
    requests.extend(outputs.into_iter().map(|output| vec![output]));
    let inputs = generator.inputs.clone();
    let instances = (0..instances).map(|_| format!("({})", generator.settings(&inputs, Notation::Data))).collect();

    let headers = [
        ("base.rules", "sheet Base use \"part.rules\""),
        ("part.rules", ""),
        ("variant.rules", "sheet Variant extends Base"),
        ("house.rules", "extends Base"),
        (HOUSE_RULE, "extends Base use \"house.rules\""),
    ];
    let bodies = [generator.declarations, Vec::new()].into_iter().chain(layers);
    let rules = headers
        .iter()
        .zip(bodies)
        .map(|((name, header), body)| (format!("rules/{name}"), format!("{header}\n{}", body.join("\n"))));
    Generated { files: rules.chain(generator.data).collect(), instances, requests, has_slips: slips > 0 }
}

impl Generated {
    /// The same program, with its declarations in another order and its root sheet's shared afresh between two files.
    pub(crate) fn shuffled(&self, random: &mut Random) -> Self {
        let mut shuffled = self.clone();
        let mut moved = Vec::new();
        for (path, text) in shuffled.files.iter_mut().filter(|(path, _)| path.starts_with("rules/")) {
            let mut lines: Vec<String> = text.split('\n').map(str::to_owned).chain(moved.drain(..)).collect();
            random.shuffle(&mut lines[1..]);
            if path == "rules/base.rules" {
                moved = lines.split_off(1 + random.below(lines.len()));
            }
            *text = lines.join("\n");
        }
        random.shuffle(&mut shuffled.files);
        shuffled
    }
}

impl Generator {
    fn is_daring(&mut self) -> bool {
        self.random.percent(self.daring)
    }

    fn new_name(&mut self, stem: &str) -> String {
        self.serial += 1;
        format!("{stem}{}", self.serial)
    }

    /// Brings a local into scope, now and then under a name that hides another local.
    fn bind(&mut self, ty: Type) -> String {
        match self.names.last().filter(|(name, _)| name.starts_with('v') && self.random.percent(10)).cloned() {
            Some((name, _)) => {
                self.names.push((name.clone(), ty));
                name
            }
            None => self.bind_new(ty),
        }
    }

    fn bind_new(&mut self, ty: Type) -> String {
        let name = self.new_name("v");
        self.names.push((name.clone(), ty));
        name
    }

    /// A name in reach whose type suits, as often as not the innermost.
    fn some_name(&mut self, suits: impl Fn(&Type) -> bool) -> Option<(String, Type)> {
        let is_hidden = |at: usize| self.names[at + 1..].iter().any(|(later, _)| *later == self.names[at].0);
        let others =
            (0..self.names.len()).filter(|&at| !is_hidden(at)).map(|at| (&self.names[at].0, &self.names[at].1));
        let inputs = self.inputs.iter().map(|input| (&input.name, &input.ty));
        let mut suitable: Vec<(&String, &Type)> = inputs.chain(others).filter(|(_, ty)| suits(ty)).collect();
        let chosen = if self.random.percent(35) { suitable.pop() } else { self.random.pick_any(suitable) };
        chosen.map(|(name, ty)| (name.clone(), ty.clone()))
    }

    /// A formula may declare an input for itself as it goes, but one whose default reads nothing.
    fn new_input(&mut self, ty: Type, may_read: bool) -> String {
        let domain = self.tight_domain();
        let default = match self.random.below(10) {
            0..=1 => format!(" = {}", self.literal(&ty, domain, Notation::Rules)),
            // The checker holds a literal to the domain, and a block is never one.
            2..=3 if may_read && !self.inputs.is_empty() => {
                format!(" = {{ let default = {}; default }}", self.exact(&ty, 2))
            }
            _ => String::new(),
        };
        let name = self.new_name("in");
        self.declarations.push(format!("input {name}: {}{default}", self.show(&ty, domain)));
        self.inputs.push(Field { name: name.clone(), ty: ty.clone(), domain, has_default: !default.is_empty() });
        name
    }

    /// Declares a rule, and overrides it in some of the `layers`.
    fn declare_rule(&mut self, layers: &mut [Vec<String>]) {
        let (ty, depth) = (self.some_type(), self.random.between(1, 3) as usize);
        let name = match self.random.below(10) {
            0 => {
                let condition = format!("{} or {}", self.exact(&Type::Bool, 2), self.exact(&Type::Bool, 1));
                let (escape, message) = (self.random.pick(&["in1 != 2", "in1 > 0"]), self.message());
                return self.declarations.push(format!("require {condition} or {escape} else {message}"));
            }
            1..=4 => return self.declare_function(ty, depth, layers),
            5 => {
                let (name, domain) = (self.new_name("data"), self.tight_domain());
                let value = self.literal(&ty, domain, Notation::Data);
                self.data.push((format!("data/{name}.ron"), value));
                self.declarations.push(format!("let {name}: {} from \"{name}.ron\"", self.show(&ty, domain)));
                name
            }
            _ => {
                let (name, definition) = (self.new_name("rule"), self.definition(&ty, depth, ":"));
                self.declarations.push(format!("let {name}{definition}"));
                name
            }
        };
        self.override_value(&name, &ty, layers);
        self.names.push((name, ty));
    }

    fn override_value(&mut self, name: &str, ty: &Type, layers: &mut [Vec<String>]) {
        self.names.push(("base".to_owned(), ty.clone()));
        for layer in layers {
            if self.random.percent(12) {
                layer.push(format!("override {name} = {}", self.fitting(ty, 2)));
            }
        }
        self.names.pop();
    }

    fn declare_function(&mut self, result: Type, depth: usize, layers: &mut [Vec<String>]) {
        let (name, mark) = (self.new_name("fun"), self.names.len());
        let count = self.random.pick(&[0, 1, 1, 2, 3]);
        let parameters: Vec<Type> =
            (0..count).map(|_| if self.random.percent(40) { result.clone() } else { self.some_type() }).collect();
        let names: Vec<String> = parameters.iter().map(|ty| self.bind_new(ty.clone())).collect();
        let typed = commas(names.iter().zip(&parameters).map(|(name, ty)| {
            let domain = self.loose_domain();
            format!("{name}: {}", self.show(ty, domain))
        }));
        let definition = if self.random.percent(35) {
            // Too heavy to inline, and as cheap to run.
            let ballast = commas((0..300).map(|_| "0".to_owned()));
            format!(
                " -> {} = {{ let ballast = [{ballast}]; {} }}",
                self.show(&result, ANY),
                if self.random.percent(50) { self.block(&result, depth) } else { self.fitting(&result, depth) }
            )
        } else {
            self.definition(&result, depth, " ->")
        };
        self.declarations.push(format!("fn {name}({typed}){definition}"));
        self.functions.push(Function { name: "base".to_owned(), parameters, result: result.clone() });
        for layer in layers {
            if self.random.percent(10) {
                layer.push(format!("override {name}({}) = {}", names.join(", "), self.fitting(&result, 2)));
            }
        }
        self.functions.last_mut().unwrap().name = name;
        self.names.truncate(mark);
    }

    fn declare_output(&mut self) -> String {
        let depth = self.random.between(2, 4) as usize;
        let results = self.functions.iter().map(|function| function.result.clone()).collect();
        let (ty, definition) = match (self.random.below(10), self.random.pick_any(results)) {
            (0..=2, Some(ty)) => (ty.clone(), format!(" = {}", self.call(&ty, 1).unwrap())),
            (3..=5, _) => (Type::Int, format!(" = {}", self.idiom(depth - 2))),
            _ => {
                let ty = self.some_type();
                (ty.clone(), self.definition(&ty, depth, ":"))
            }
        };
        let name = self.new_name("out");
        self.declarations.push(format!("output {name}{definition}"));
        self.names.push((name.clone(), ty));
        name
    }

    /// Replaces one row of a table, and adds one that moves the others.
    fn extend_table(&mut self) -> Option<String> {
        let tables = (0..self.named.len()).filter(|&id| self.named[id].is_table()).collect();
        let id = self.random.pick_any(tables).filter(|_| self.random.percent(30))?;
        let table = self.named[id].clone();
        let rows = self.rows(&table, vec![table.cases[0].0.clone(), "Added".to_owned()]);
        self.data.push(("data/added.ron".to_owned(), rows));
        self.named[id].cases.push(("Added".to_owned(), Vec::new()));
        Some(format!("extend {} from \"added.ron\"", table.name))
    }
}
