//! The questions of `Cache`. Ludus writes this file from the trait, so don't edit it.
#![allow(warnings, clippy::all)]

use super::*;
use ludus_protocol::calls;

type K = calls::Counted<u32>;

/// Each sequence of calls as a question, put to the solution `S`.
#[rustfmt::skip]
pub fn questions<S: Cache<K> + 'static>() -> ludus_protocol::Questions {
    let methods = vec![
        calls::Method { usage: "new(capacity)", receiver: calls::Receiver::Constructor, parameters: vec![<usize as calls::Data>::shape()], result: None },
        calls::Method { usage: "put(key, value)", receiver: calls::Receiver::Mutable, parameters: vec![<K as calls::Data>::shape(), <u32 as calls::Data>::shape()], result: Some(<Option<K> as calls::Data>::shape()) },
        calls::Method { usage: "get(key)", receiver: calls::Receiver::Mutable, parameters: vec![<&K as calls::Data>::shape()], result: Some(<Option<u32> as calls::Data>::shape()) },
        calls::Method { usage: "count()", receiver: calls::Receiver::Shared, parameters: vec![], result: Some(<usize as calls::Data>::shape()) },
    ];
    let start = || -> calls::Instance {
        let mut it: Option<S> = None;
        Box::new(move |method, arguments| match method {
            "new" => { it = Some(<S as Cache<K>>::new(<usize as calls::FromValue>::from_value(&arguments[0]))); calls::Value::UNIT },
            "put" => calls::Data::to_value(&<S as Cache<K>>::put(it.as_mut().unwrap(), <K as calls::FromValue>::from_value(&arguments[0]), <u32 as calls::FromValue>::from_value(&arguments[1]))),
            "get" => calls::Data::to_value(&<S as Cache<K>>::get(it.as_mut().unwrap(), &<K as calls::FromValue>::from_value(&arguments[0]))),
            "count" => calls::Data::to_value(&<S as Cache<K>>::count(it.as_mut().unwrap())),
            _ => unreachable!(),
        })
    };
    ludus_protocol::Questions::of_calls(calls::Calls { subject: "Lru<_>", tried: "Lru::<u32>", methods, start })
}
