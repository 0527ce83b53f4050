use super::*;

/// Some functions, whose steps follow from a number. Another number gives other code of the same kind.
fn written_by(author: u64) -> String {
    let (mut state, mut text) = (author, String::new());
    let mut pick = |choices: &[&'static str]| {
        state =
            state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        choices[(state >> 33) as usize % choices.len()]
    };
    for function in 0..4 {
        text +=
            &format!("fn step{function}(dice: &[u8], limit: u8) -> u8 {{\n    let mut sum = 0;\n");
        for _ in 0..5 {
            let (test, sign) = (pick(&["<", ">", "==", "!=", "<="]), pick(&["+", "-", "*", "/"]));
            let (method, number) = (pick(&["min", "max", "pow"]), pick(&["1", "2", "3", "7"]));
            text += &format!(
                "    if dice[{number}] {test} limit {{ sum {sign}= limit.{method}({number}); }}\n"
            );
        }
        text += "    sum\n}\n\n";
    }
    text
}

fn fingerprints(text: &str) -> Fingerprints {
    Fingerprints::of(&Files::from([("src/lib.rs".into(), text.into())]))
}

fn pairs(class: &[String], skeleton: &str) -> Vec<[usize; 2]> {
    let all: Vec<_> = class.iter().map(|text| fingerprints(text)).collect();
    comparison::alike(&all, &fingerprints(skeleton)).into_iter().map(|(pair, _)| pair).collect()
}

#[test]
fn names_comments_layout_and_the_order_of_functions_hide_no_copy() {
    let original = written_by(0);
    let renamed = original.replace("dice", "xs").replace("sum", "acc").replace("step", "go");
    let laid_out = original.replace("{ ", "{\n// Mine.\n").replace("fn ", "/// All mine.\nfn ");
    let reordered =
        original.split_inclusive("\n\n").collect::<Vec<_>>().into_iter().rev().collect();
    let mut class: Vec<_> = (0..20).map(written_by).collect();
    class.extend([original, renamed, laid_out, reordered]);
    assert_eq!(pairs(&class, ""), [[0, 20], [0, 21], [0, 22], [0, 23]]);
    assert_eq!(pairs(&class[20..23], ""), [[0, 1], [0, 2]]);
}

#[test]
fn the_skeleton_and_what_most_of_the_class_wrote_are_left_out() {
    let given: String = (100..110).map(written_by).collect();
    let with = |own: u64| format!("{given}{}", written_by(own));
    assert_eq!(pairs(&[with(1), with(2)], ""), [[0, 1]]);
    assert!(pairs(&[with(1), with(2), given.clone(), given.clone()], &given).is_empty());
    assert_eq!(pairs(&[1, 2, 3, 4, 5, 2].map(with), ""), [[1, 5]]);
}

#[test]
fn a_passage_has_its_lines_in_both() {
    let (one, other) = (written_by(0), format!("// Mine.\n\n{}", written_by(0)));
    let passage = |lines| Passage { file: "src/lib.rs".into(), lines };
    let shared = fingerprints(&one).passages_shared_with(&fingerprints(&other));
    assert_eq!(shared, [[passage([1, 38]), passage([3, 40])]]);
}

#[test]
fn prolog_is_compared_too() {
    let clause = |at: usize| format!("p{at}(X, Y) :- X > {at}, Z is X * {at} + 1, q(Z, [Y|_]).\n");
    let text: String = (0..20).map(clause).collect();
    let all = [text.replace('X', "Count").replace(":-", ":- % Mine.\n"), text]
        .map(|text| Fingerprints::of(&Files::from([("src/solution.pl".into(), text)])));
    assert_eq!(comparison::alike(&all, &Fingerprints::default()), [([0, 1], 100)]);
}
