//! The values of constants in sources (JLS 15.29): literals, other constants, casts and arithmetic.
//! A comparison, a `?:` or a text block leaves the value unknown.

use super::scope::Scope;
use super::source::lexer::{Lexer, TokenKind};
use super::source::text::unicode_escape;
use super::source::{FieldSyntax, SourceClass, TypeSyntax};
use super::symbols::Declared;
use super::{ClassName, Literal, Primitive, Symbols, Type, Visibility};

/// Of parentheses, signs and constants defined by constants, together. It also ends a circle.
const MAX_DEPTH: usize = 64;
/// A class file holds no longer string.
const MAX_STRING_BYTES: usize = 1 << 16;

/// From the loosest to the tightest.
const OPERATORS: [&[&str]; 6] = [&["|"], &["^"], &["&"], &["<<", ">>>", ">>"], &["+", "-"], &["*", "/", "%"]];

impl Symbols {
    pub(super) fn constant(&self, class: &SourceClass, field: &FieldSyntax) -> Option<Literal> {
        value_of(self, class, field, 0)
    }
}

fn value_of(symbols: &Symbols, class: &SourceClass, field: &FieldSyntax, depth: usize) -> Option<Literal> {
    if let Some(known) = field.value.get() {
        return Some(known.clone());
    }
    let text = field.initialiser.as_deref()?;
    let mut evaluator = Evaluator { symbols, scope: Scope::inside(class), text, lexer: Lexer::new(text) };
    let value = evaluator.binary(0, depth).filter(|_| evaluator.lexer.token.kind == TokenKind::End)?;
    let value = match (&field.ty, value) {
        (TypeSyntax::Known(Type::Primitive(primitive)), value) => cast(&value, *primitive)?,
        (_, string @ Literal::String(_)) => string,
        _ => return None,
    };
    Some(field.value.get_or_init(|| value).clone())
}

struct Evaluator<'a> {
    symbols: &'a Symbols,
    scope: Scope,
    text: &'a str,
    lexer: Lexer<'a>,
}

impl Evaluator<'_> {
    /// Operands joined by operators of this level or tighter.
    fn binary(&mut self, loosest: usize, depth: usize) -> Option<Literal> {
        let mut left = self.unary(depth + 1)?;
        loop {
            let rest = &self.text[self.lexer.token.start..];
            let mut levels = OPERATORS.iter().enumerate().skip(loosest);
            let next =
                levels.find_map(|(level, all)| Some((level, *all.iter().find(|o| rest.starts_with(**o))?)));
            let Some((level, operator)) = next else { return Some(left) };
            for _ in 0..operator.len() {
                self.lexer.advance();
            }
            left = apply(&left, operator, &self.binary(level + 1, depth + 1)?)?;
        }
    }

    fn unary(&mut self, depth: usize) -> Option<Literal> {
        if depth > MAX_DEPTH {
            return None;
        }
        if self.lexer.token.kind == TokenKind::Word {
            let name = self.lexer.dotted_name()?;
            return name.parse().ok().map(Literal::Boolean).or_else(|| self.named(&name, depth));
        }
        let token = self.lexer.advance();
        match token.kind {
            TokenKind::Number => number(token.text),
            TokenKind::Quoted => quoted(token.text),
            TokenKind::Symbol(b'+') => apply(&Literal::Int(1), "*", &self.unary(depth + 1)?),
            TokenKind::Symbol(b'-') => apply(&Literal::Int(-1), "*", &self.unary(depth + 1)?),
            TokenKind::Symbol(b'~') => apply(&Literal::Int(-1), "^", &self.unary(depth + 1)?),
            TokenKind::Symbol(b'!') => apply(&Literal::Boolean(true), "^", &self.unary(depth + 1)?),
            TokenKind::Symbol(b'(') => match Primitive::from_keyword(self.lexer.token.text) {
                Some(primitive) => {
                    self.lexer.advance();
                    self.lexer.eat(b')').then_some(())?;
                    cast(&self.unary(depth + 1)?, primitive)
                }
                None => self.binary(0, depth).filter(|_| self.lexer.eat(b')')),
            },
            _ => None,
        }
    }

    fn named(&self, written: &str, depth: usize) -> Option<Literal> {
        // A method's class need not be loaded.
        if self.lexer.token.is(b'(') {
            return None;
        }
        if let Some((class, name)) = written.rsplit_once('.') {
            return self.field(&self.symbols.resolve_in(class, &self.scope)?, name, depth)?;
        }
        let enclosing = self.scope.classes().find_map(|class| self.field(&class, written, depth));
        enclosing.or_else(|| {
            let imported = self.symbols.static_import_candidates(written, &self.scope);
            imported.iter().find_map(|class| self.field(class, written, depth))
        })?
    }

    /// None if the class has no such field, and `Some(None)` if the field is no constant.
    fn field(&self, class: &ClassName, name: &str, depth: usize) -> Option<Option<Literal>> {
        self.symbols.lineage(class).iter().find_map(|ancestor| {
            let is_inherited = |visibility| visibility != Visibility::Private || ancestor == class;
            match self.symbols.declared(ancestor)? {
                Declared::Source(source) => {
                    let field = source.field(name)?;
                    is_inherited(field.modifiers.visibility)
                        .then(|| value_of(self.symbols, &source, field, depth))
                }
                Declared::Binary(binary) => {
                    let field = binary.fields.iter().find(|field| &*field.name == name)?;
                    is_inherited(field.modifiers.visibility).then(|| field.constant.clone())
                }
            }
        })
    }
}

fn integer(value: &Literal) -> Option<i64> {
    match *value {
        Literal::Int(n) => Some(n.into()),
        Literal::Long(n) => Some(n),
        Literal::Char(n) => Some(n.into()),
        _ => None,
    }
}

fn real(value: &Literal) -> Option<f64> {
    match *value {
        Literal::Float(x) => Some(x.into()),
        Literal::Double(x) => Some(x),
        _ => integer(value).map(|n| n as f64),
    }
}

/// Rust's `as` saturates and truncates as Java's casts do.
fn cast(value: &Literal, to: Primitive) -> Option<Literal> {
    let int = || integer(value).map(|n| n as i32).or_else(|| real(value).map(|x| x as i32));
    Some(match to {
        Primitive::Boolean => return matches!(value, Literal::Boolean(_)).then(|| value.clone()),
        Primitive::Byte => Literal::Int((int()? as i8).into()),
        Primitive::Short => Literal::Int((int()? as i16).into()),
        Primitive::Char => Literal::Char(int()? as u16),
        Primitive::Int => Literal::Int(int()?),
        Primitive::Long => Literal::Long(integer(value).or_else(|| real(value).map(|x| x as i64))?),
        Primitive::Float => {
            Literal::Float(integer(value).map(|n| n as f32).or_else(|| real(value).map(|x| x as f32))?)
        }
        Primitive::Double => Literal::Double(real(value)?),
    })
}

fn apply(left: &Literal, operator: &str, right: &Literal) -> Option<Literal> {
    use Literal::*;
    match (left, operator, right) {
        (String(_), "+", _) | (_, "+", String(_)) => {
            let joined = concatenated(left)? + &concatenated(right)?;
            (joined.len() < MAX_STRING_BYTES).then(|| String(joined.into()))
        }
        (Boolean(a), "^", Boolean(b)) => Some(Boolean(a ^ b)),
        (Double(_), ..) | (.., Double(_)) => on_reals(real(left)?, operator, real(right)?).map(Double),
        (Float(_), ..) | (.., Float(_)) => {
            // A double is wide enough that rounding twice gives what a float operation does.
            let narrow = |value| real(&cast(value, Primitive::Float)?);
            on_reals(narrow(left)?, operator, narrow(right)?).map(|x| Float(x as f32))
        }
        _ => {
            let is_shift = operator.starts_with(['<', '>']);
            let is_long = matches!(left, Long(_)) || matches!(right, Long(_)) && !is_shift;
            let result = on_integers(integer(left)?, operator, integer(right)?, is_long)?;
            Some(if is_long { Long(result) } else { Int(result as i32) })
        }
    }
}

fn on_reals(a: f64, operator: &str, b: f64) -> Option<f64> {
    Some(match operator {
        "+" => a + b,
        "-" => a - b,
        "*" => a * b,
        "/" => a / b,
        "%" => a % b,
        _ => return None,
    })
}

fn on_integers(a: i64, operator: &str, b: i64, is_long: bool) -> Option<i64> {
    let distance = b & if is_long { 63 } else { 31 };
    Some(match operator {
        "+" => a.wrapping_add(b),
        "-" => a.wrapping_sub(b),
        "*" => a.wrapping_mul(b),
        "/" if b != 0 => a.wrapping_div(b),
        "%" if b != 0 => a.wrapping_rem(b),
        "&" => a & b,
        "|" => a | b,
        "^" => a ^ b,
        "<<" => a << distance,
        ">>" => a >> distance,
        ">>>" if is_long => (a as u64 >> distance) as i64,
        ">>>" => (a as u32 >> distance).into(),
        _ => return None,
    })
}

/// None for a real number, which Java prints in a way of its own.
fn concatenated(value: &Literal) -> Option<String> {
    match value {
        Literal::String(text) => Some(text.to_string()),
        Literal::Char(unit) => char::from_u32((*unit).into()).map(String::from),
        Literal::Boolean(truth) => Some(truth.to_string()),
        _ => integer(value).map(|n| n.to_string()),
    }
}

fn number(written: &str) -> Option<Literal> {
    let text = written.replace('_', "").to_ascii_lowercase();
    let hex = text.strip_prefix("0x");
    if hex.map_or_else(|| text.contains(['.', 'e', 'f', 'd']), |digits| digits.contains('p')) {
        let digits = hex.unwrap_or(&text).trim_end_matches(['f', 'd']);
        return Some(match (hex, text.ends_with('f')) {
            (Some(_), true) => Literal::Float(hexadecimal_real(digits)? as f32),
            (Some(_), false) => Literal::Double(hexadecimal_real(digits)?),
            (None, true) => Literal::Float(digits.parse().ok()?),
            (None, false) => Literal::Double(digits.parse().ok()?),
        });
    }
    let (digits, radix) = match (hex, text.strip_prefix("0b")) {
        (Some(digits), _) => (digits, 16),
        (_, Some(digits)) => (digits, 2),
        _ => (&text[..], if text.starts_with('0') { 8 } else { 10 }),
    };
    match digits.strip_suffix('l') {
        Some(digits) => u64::from_str_radix(digits, radix).ok().map(|n| Literal::Long(n as i64)),
        None => u32::from_str_radix(digits, radix).ok().map(|n| Literal::Int(n as i32)),
    }
}

/// `1.8p-3`.
fn hexadecimal_real(text: &str) -> Option<f64> {
    let (digits, exponent) = text.split_once('p')?;
    let (whole, fraction) = digits.split_once('.').unwrap_or((digits, ""));
    let significand = u128::from_str_radix(&[whole, fraction].concat(), 16).ok()? as f64;
    let exponent = i32::from(exponent.parse::<i16>().ok()?) - 4 * fraction.len() as i32;
    // In two steps, since the power itself may be out of range where the product is not.
    Some(significand * 2f64.powi(exponent / 2) * 2f64.powi(exponent - exponent / 2))
}

fn quoted(written: &str) -> Option<Literal> {
    let quote = written.chars().next().filter(|_| !written.starts_with("\"\"\""))?;
    let mut rest = written[1..].strip_suffix(quote)?;
    let mut units = Vec::new();
    while let Some((plain, _)) = rest.split_once('\\') {
        units.extend(plain.encode_utf16());
        let (unit, after) = escape(&rest[plain.len()..])?;
        units.push(unit);
        rest = after;
    }
    units.extend(rest.encode_utf16());
    match (quote, &units[..]) {
        ('\'', &[unit]) => Some(Literal::Char(unit)),
        ('"', _) => String::from_utf16(&units).ok().map(|text| Literal::String(text.into())),
        _ => None,
    }
}

/// The code unit of a leading escape, and what follows it.
fn escape(text: &str) -> Option<(u16, &str)> {
    let (code, rest) = text[1..].split_at_checked(1)?;
    let unit = match code.as_bytes()[0] {
        b'u' => return unicode_escape(text),
        first @ b'0'..=b'7' => {
            let digits = text[1..].bytes().take(if first < b'4' { 3 } else { 2 });
            let (octal, rest) =
                text[1..].split_at(digits.take_while(|digit| (b'0'..=b'7').contains(digit)).count());
            return Some((u16::from_str_radix(octal, 8).ok()?, rest));
        }
        b'b' => 8,
        b't' => b'\t',
        b'n' => b'\n',
        b'f' => 12,
        b'r' => b'\r',
        b's' => b' ',
        itself @ (b'"' | b'\'' | b'\\') => itself,
        _ => return None,
    };
    Some((unit.into(), rest))
}
