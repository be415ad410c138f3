//! A model as one C99 header. The code is in `c/`, with `model_` and `MODEL_` for the prefix.

use std::fmt::Write;

use rbfnet_core::{Calibration, Class, FocalNetwork, Kind, Shape, SoftClip, Windowing};
use rbfnet_model::{Model, Rule};

use crate::parts::{Answer, NotRbf, Parts, Shares};
use crate::rounding::needs_double;

/// A header, and what it costs.
pub struct Header {
    /// The source.
    pub text: String,
    /// What its names start with.
    pub prefix: String,
    /// The size of its tables of numbers.
    pub constant_bytes: usize,
    /// The size of its functions' local arrays.
    pub stack_bytes: usize,
    /// Whether it computes in double, because float would change the answers.
    pub needs_double: bool,
}

/// The header, with names that start with `name` as far as C allows.
pub fn c_header(model: &Model, name: &str) -> Result<Header, NotRbf> {
    let (parts, mut prefix) = (
        Parts::of(model)?,
        name.replace(|letter: char| !letter.is_ascii_alphanumeric(), "_").to_lowercase(),
    );
    if !prefix.starts_with(|letter: char| letter.is_ascii_alphabetic()) {
        prefix.insert_str(0, "model_");
    }
    let header = Header {
        text: String::new(),
        prefix,
        constant_bytes: 0,
        stack_bytes: 0,
        needs_double: needs_double(&parts),
    };
    let mut writer = Writer(header);
    writer.code("#ifndef MODEL_RBFNET_H\n#define MODEL_RBFNET_H\n");
    writer.code(if writer.0.needs_double {
        include_str!("c/double.h")
    } else {
        include_str!("c/float.h")
    });
    writer.inputs(model, &parts);
    writer.network(&parts);
    writer.answer(&parts.answer);
    model.windowing().into_iter().for_each(|windowing| writer.windowing(windowing, &parts.answer));
    writer.code("\n#endif\n");
    Ok(writer.0)
}

struct Writer(Header);

impl Writer {
    fn inputs(&mut self, model: &Model, parts: &Parts) {
        self.count("INPUTS", parts.kinds.len());
        self.texts("input_names", model.input_names());
        for (input, kind) in parts.kinds.iter().enumerate() {
            if let Kind::Category(levels) = kind {
                self.texts(&format!("categories_{input}"), levels);
            }
        }
        let rule = |at: usize| match parts.features[at].rule {
            Rule::ValueOr(fill) => (0, [fill, 0.0]),
            Rule::Missing => (1, [0.0; 2]),
            Rule::Is(level) => (2, [level as f64, 0.0]),
            Rule::Wave { period, phase } => (3, [period, phase]),
        };
        let features = parts.features.len();
        self.count("FEATURES", features);
        self.positions(
            "sources",
            (0..features).flat_map(|at| [parts.features[at].column, rule(at).0]),
        );
        self.numbers("rules", (0..features).flat_map(|at| rule(at).1));
        // Without a clip, it is one that changes nothing.
        let clip =
            |at: usize| parts.clip.map_or([0.0, 1.0], |clip| [clip.means[at], clip.factors[at]]);
        self.numbers(
            "scaling",
            (0..features).flat_map(|at| {
                [[parts.scaling.offsets[at], parts.scaling.factors[at]], clip(at)].concat()
            }),
        );
        self.number("BEND", parts.clip.map_or(0.0, |_| SoftClip::REACH.powi(-2)));
        self.code(include_str!("c/features.h"));
        self.0.stack_bytes += self.real_bytes() * 2 * features;
    }

    fn network(&mut self, Parts { network, answer, .. }: &Parts) {
        let blocks = &network.blocks;
        self.count("OUTPUTS", network.bias.len());
        self.count("BLOCKS", blocks.len());
        self.positions(
            "blocks",
            blocks
                .iter()
                .flat_map(|block| [block.gammas.len(), (block.shape == Shape::Laplace).into()]),
        );
        self.numbers("bias", network.bias.iter().copied());
        self.numbers("scales", blocks.iter().flat_map(|block| block.scales.iter().copied()));
        self.numbers("centres", blocks.iter().flat_map(|block| block.centres.iter().copied()));
        self.numbers("gammas", blocks.iter().flat_map(|block| block.gammas.iter().copied()));
        self.numbers("weights", blocks.iter().flat_map(|block| block.weights.iter().copied()));
        if let Answer::Likeliest(_, Shares::Pignistic(focal, _)) = answer {
            self.numbers("radii", focal.radii.iter().copied());
            self.number("FAINTEST", FocalNetwork::FAINTEST);
        }
        self.code(include_str!("c/network.h"));
        self.0.stack_bytes += self.real_bytes() * 2 * network.bias.len();
    }

    fn answer(&mut self, answer: &Answer) {
        match answer {
            &Answer::Value { offset, spread, range: (low, high) } => {
                self.numbers("head", [offset, spread, low, high]);
                self.code(include_str!("c/value.h"));
            }
            Answer::NearestCode(classes) => {
                self.classes(classes);
                self.numbers("codes", classes.iter().map(|class| class.code));
                self.code(include_str!("c/nearest_code.h"));
            }
            Answer::Likeliest(classes, shares) => {
                self.classes(classes);
                match shares {
                    Shares::Nearest => {}
                    &Shares::Calibrated(Calibration { knee, power }) => {
                        [("KNEE", knee), ("POWER", power)]
                            .into_iter()
                            .for_each(|(name, value)| self.number(name, value))
                    }
                    Shares::Pignistic(_, shares) => self.numbers("shares", shares.iter().copied()),
                }
                self.code(include_str!("c/likeliest.h"));
            }
        }
    }

    fn classes(&mut self, classes: &[&Class]) {
        self.count("CLASSES", classes.len());
        self.texts("labels", &Vec::from_iter(classes.iter().map(|class| class.label.clone())));
    }

    fn windowing(
        &mut self,
        Windowing { rate, samples, columns, logarithm, bands }: &Windowing,
        answer: &Answer,
    ) {
        self.number("RATE", *rate);
        self.count("SAMPLES", *samples);
        self.count("CHANNELS", columns.len());
        self.texts("channel_names", columns);
        self.count("LOGARITHM", (*logarithm).into());
        self.number("LEAST_MAGNITUDE", Windowing::FAINTEST);
        self.positions(
            "bands",
            bands.iter().flat_map(|band| {
                [band.bins.0, band.bins.1, band.columns.len()]
                    .into_iter()
                    .chain(band.columns.iter().copied())
            }),
        );
        self.numbers(
            "turns",
            (0..*samples).flat_map(|step| {
                <[f64; 2]>::from((std::f64::consts::TAU * step as f64 / *samples as f64).sin_cos())
            }),
        );
        self.code(include_str!("c/window.h"));
        if !matches!(answer, Answer::Value { .. }) {
            self.code(include_str!("c/classify.h"));
        }
        self.0.stack_bytes += self.real_bytes() * (samples + bands.len());
    }

    fn real_bytes(&self) -> usize {
        if self.0.needs_double { 8 } else { 4 }
    }

    /// Only our own code passes through here, so no user's text is ever renamed.
    fn code(&mut self, code: &str) {
        let Header { text, prefix, .. } = &mut self.0;
        *text += &code
            .replace("model_", &format!("{prefix}_"))
            .replace("MODEL_", &format!("{}_", prefix.to_uppercase()));
    }

    fn count(&mut self, name: &str, count: usize) {
        self.code(&format!("#define MODEL_{name} {count}\n"));
    }

    fn number(&mut self, name: &str, number: f64) {
        self.code(&format!("#define MODEL_{name} {}\n", self.literal(number)));
    }

    fn literal(&self, number: f64) -> String {
        match number {
            _ if number.is_nan() => "NAN".into(),
            _ if self.0.needs_double => format!("{number:?}"),
            _ => format!("{:?}f", (number as f32).clamp(f32::MIN, f32::MAX)),
        }
    }

    fn numbers(&mut self, name: &str, numbers: impl IntoIterator<Item = f64>) {
        let items = Vec::from_iter(numbers.into_iter().map(|number| self.literal(number)));
        self.0.constant_bytes += self.real_bytes() * items.len();
        self.array("model_real", name, &items);
    }

    fn positions(&mut self, name: &str, positions: impl IntoIterator<Item = usize>) {
        let items = Vec::from_iter(positions.into_iter().map(|at| at.to_string()));
        self.0.constant_bytes += 4 * items.len();
        self.array("int32_t", name, &items);
    }

    /// A list that ends in a null pointer. It takes no room unless it is asked for.
    fn texts(&mut self, name: &str, texts: &[String]) {
        self.code(&format!("static inline const char *const *model_{name}(void) {{\n"));
        self.array(
            "char *const",
            "texts",
            &Vec::from_iter(texts.iter().map(|text| quoted(text)).chain(["0".into()])),
        );
        self.code("return model_texts;\n}\n");
    }

    fn array(&mut self, kind: &str, name: &str, items: &[String]) {
        self.code(&format!("static const {kind} model_{name}[] = {{\n"));
        items.chunks(8).for_each(|line| self.0.text += &format!("    {},\n", line.join(", ")));
        self.code("};\n");
    }
}

/// Octal escapes leave no way to end the string, start a comment or spell a trigraph.
fn quoted(text: &str) -> String {
    let mut literal = String::from('"');
    for byte in text.bytes() {
        if byte.is_ascii_alphanumeric() || b" _-.,()".contains(&byte) {
            literal.push(byte.into());
        } else {
            write!(literal, "\\{byte:03o}").expect("writing to a string cannot fail");
        }
    }
    literal + "\""
}
