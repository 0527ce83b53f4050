//! Names that say nothing about who a student is.

use std::collections::HashMap;

const COLOURS: &str = "Amber Black Blue Bronze Brown Copper Coral Cream Crimson Golden Green Grey Indigo Ivory Jade \
    Lemon Lilac Lime Mint Navy Olive Orange Pink Plum Purple Red Ruby Scarlet Silver Teal Violet White";

const ANIMALS: &str = "Badger Bear Beaver Bison Camel Cheetah Crane Deer Dolphin Eagle Falcon Ferret Finch Fox Gecko \
    Giraffe Hare Hawk Heron Ibis Jaguar Koala Lemur Leopard Lion Llama Lynx Moose Newt Orca Otter Owl Panda Parrot \
    Penguin Puffin Raven Robin Salmon Seal Sparrow Swan Tiger Toucan Turtle Walrus Wolf Zebra";

/// A different nickname for each number. One that is taken already gets a count after it.
pub(super) fn for_all(numbers: impl Iterator<Item = u64>) -> Vec<String> {
    let [colours, animals] = [COLOURS, ANIMALS].map(|words| Vec::from_iter(words.split(' ')));
    let mut uses = HashMap::<String, u32>::new();
    let name = |number: u64| {
        let (colour, animal) =
            (number % colours.len() as u64, number / colours.len() as u64 % animals.len() as u64);
        let name = format!("{} {}", colours[colour as usize], animals[animal as usize]);
        match *uses.entry(name.clone()).and_modify(|count| *count += 1).or_insert(1) {
            1 => name,
            count => format!("{name} {count}"),
        }
    };
    numbers.map(name).collect()
}

#[cfg(test)]
mod tests {
    #[test]
    fn no_two_are_the_same() {
        assert_eq!(
            super::for_all([0, 33, 0].into_iter()),
            ["Amber Badger", "Black Bear", "Amber Badger 2"]
        );
    }
}
