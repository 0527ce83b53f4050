//! Reading and running a sequence of calls. A call is a [`Value`] that has its method's name.

use super::reader::read_values;
use super::shape::Shape;
use super::value::{Form, Value};
use crate::{Panic, Reply, catch};

/// How the message of a reference's `assert!` begins, if the brief promises never to make such a call.
pub const PRECONDITION: &str = "precondition: ";

/// One value of the solution's type. It takes a method's name and arguments, and returns the result.
pub type Instance = Box<dyn FnMut(&str, &[Value]) -> Value>;

/// A trait's methods, and one solution to call them on.
pub struct Calls {
    /// The student's type, with `_` for its parameters: `Lru<_>`.
    pub subject: &'static str,
    /// The same as a test names it: `Lru::<u32>`.
    pub tried: &'static str,
    /// In the order of the trait.
    pub methods: Vec<Method>,
    /// Begins a sequence.
    pub start: fn() -> Instance,
}

/// One method of the trait.
pub struct Method {
    /// Its name, and those of its parameters: `put(key, value)`.
    pub usage: &'static str,
    /// What it is called on.
    pub receiver: Receiver,
    /// Its parameters after `self`.
    pub parameters: Vec<Shape>,
    /// What it returns, if that is neither `()` nor `Self`.
    pub result: Option<Shape>,
}

/// What a method is called on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Receiver {
    /// Nothing, and it returns `Self`.
    Constructor,
    /// Nothing.
    Absent,
    /// `&self`
    Shared,
    /// `&mut self`
    Mutable,
}

impl Method {
    /// Its name.
    pub fn name(&self) -> &'static str {
        self.usage.split('(').next().unwrap_or_default()
    }

    /// Whether it is called on a value.
    pub fn takes_self(&self) -> bool {
        matches!(self.receiver, Receiver::Shared | Receiver::Mutable)
    }

    fn call(&self, arguments: Vec<Value>) -> Value {
        Value::Compound(Form::Named(self.name().into()), arguments)
    }
}

impl Calls {
    /// The method with a name, or what the choice is.
    pub fn method(&self, name: &str) -> Result<&Method, String> {
        self.methods.iter().find(|it| it.name() == name).ok_or_else(|| {
            let names = Vec::from_iter(self.methods.iter().map(|it| it.usage)).join(", ");
            format!("there is no method `{name}`; choose from {names}")
        })
    }

    /// The first method that makes a value. Without one, `Default` makes it.
    pub fn constructor(&self) -> Option<&Method> {
        self.methods.iter().find(|it| it.receiver == Receiver::Constructor)
    }

    /// Understands a question, without running the solution.
    pub fn read(&self, line: &str) -> Result<Vec<Value>, String> {
        self.conform(&read_values(line)?)
    }

    /// Some calls with their arguments as the methods take them, or why they can't be made.
    pub fn conform(&self, calls: &[Value]) -> Result<Vec<Value>, String> {
        let (mut missing, mut sound) = (self.constructor(), Vec::new());
        for call in calls {
            if call.name().is_empty() {
                return Err(format!("`{call}` is not a call"));
            }
            let method @ Method { usage, parameters, .. } = self.method(call.name())?;
            match (method.receiver, missing) {
                (Receiver::Constructor, _) if sound.is_empty() => missing = None,
                (Receiver::Constructor, _) => return Err(format!("`{call}` can only come first")),
                (_, Some(it)) if method.takes_self() => {
                    return Err(format!("`{}` must come first", it.usage));
                }
                _ => {}
            }
            if parameters.len() != call.parts().len() {
                return Err(format!("`{call}` does not have the arguments of `{usage}`"));
            }
            let arguments =
                parameters.iter().zip(call.parts()).map(|(shape, it)| shape.conform(it));
            sound.push(method.call(arguments.collect::<Result<_, _>>()?));
        }
        Ok(sound)
    }

    /// A question that ends with a call of this method.
    pub fn example(&self, method: &Method) -> String {
        let methods =
            self.constructor().filter(|_| method.takes_self()).into_iter().chain([method]);
        let call = |it: &Method| it.call(it.parameters.iter().map(Shape::sample).collect());
        write_values(&Vec::from_iter(methods.map(call)))
    }

    /// The result of each call, as far as the first that panics.
    pub fn run(&self, calls: &[Value]) -> (Vec<Value>, Option<Panic>) {
        let mut results = Vec::new();
        let panic = catch(|| {
            let mut instance = (self.start)();
            calls.iter().for_each(|call| results.push(instance(call.name(), call.parts())));
        });
        (results, panic.err())
    }

    /// Whether a call's result is written in an answer.
    pub fn has_result(&self, call: &Value) -> bool {
        self.method(call.name()).is_ok_and(|it| it.result.is_some())
    }

    /// The answer that some calls' results make. It leaves out the calls that return nothing.
    pub fn answer(&self, calls: &[Value], results: Vec<Value>) -> String {
        let said = calls.iter().zip(results).filter(|(call, _)| self.has_result(call));
        write_values(&Vec::from_iter(said.map(|(_, result)| result)))
    }

    /// Puts a question to the solution.
    pub(crate) fn reply(&self, line: &str) -> Reply {
        let calls = match self.read(line) {
            Ok(calls) => calls,
            Err(reason) => return Reply::Refused(reason),
        };
        match self.run(&calls) {
            (results, None) => Reply::Answer(self.answer(&calls, results)),
            (results, Some(panic)) => match Reply::from(panic) {
                Reply::Broke(why) => Reply::Broke(format!("in call {}, {why}", results.len() + 1)),
                other => other,
            },
        }
    }
}

/// Writes calls or results on a line. With none, that is `()`.
pub fn write_values(values: &[Value]) -> String {
    match values {
        [] => Value::UNIT.to_string(),
        _ => Vec::from_iter(values.iter().map(Value::to_string)).join("; "),
    }
}

/// Whether two answers have results that [agree](Value::agrees_with).
pub fn answers_agree(one: &str, other: &str) -> bool {
    let whole = |text| read_values(text).map(|it| Value::Compound(Form::Tuple, it));
    matches!((whole(one), whole(other)), (Ok(one), Ok(other)) if one.agrees_with(&other))
}
