//! Reading and writing hands. Marking does both millions of times, so neither builds a list.

use super::{Card, ParseError, Rank, Suit};

/// Five different cards, in no particular order.
pub type Hand = [Card; 5];

/// Reads five different cards, with spaces or commas between them.
pub fn read_hand(text: &str) -> Result<Hand, ParseError> {
    let mut hand = [Card { rank: Rank::Two, suit: Suit::Clubs }; 5];
    let mut count = 0;
    for word in words(text) {
        let card = word.parse()?;
        if count < hand.len() {
            if hand[..count].contains(&card) {
                return Err(ParseError(format!("{card} is in the hand twice")));
            }
            hand[count] = card;
        }
        count += 1;
    }
    if count != hand.len() {
        return Err(ParseError(format!("a hand has 5 cards, not {count}")));
    }
    Ok(hand)
}

/// Writes a hand as it is typed: `AS KD TH 9C 2S`.
pub fn write_hand(hand: &Hand) -> String {
    let mut text = String::with_capacity(3 * hand.len());
    for card in hand {
        text.push(card.rank.letter());
        text.push(card.suit.letter());
        text.push(' ');
    }
    text.pop();
    text
}

/// Draws a hand for a person: `[A♠] [K♦] [T♥] [9♣] [2♠]`.
pub fn draw_hand(hand: &Hand) -> String {
    let mut drawing = String::with_capacity(hand.len() * "[A♠] ".len());
    for card in hand {
        drawing.extend(['[', card.rank.letter(), card.suit.symbol(), ']', ' ']);
    }
    drawing.pop();
    drawing
}

pub(super) fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|sign: char| sign == ',' || sign.is_whitespace()).filter(|word| !word.is_empty())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_spelling_reads_as_the_same_hand() {
        for text in ["AS KD TH 9C 2S", " as,kd , 10h\t9c 2s,", "A♠ K♢ 10♥\u{fe0f} 9♣ 2♤"]
        {
            assert_eq!(write_hand(&read_hand(text).unwrap()), "AS KD TH 9C 2S");
        }
    }

    #[test]
    fn a_refusal_names_what_is_wrong() {
        let reason = |text| read_hand(text).unwrap_err().0;
        assert_eq!(reason("AS KD"), "a hand has 5 cards, not 2");
        assert_eq!(reason("AS KD TH 9C 2S 3S 4S"), "a hand has 5 cards, not 7");
        assert_eq!(reason("AS TH 10♥ 9C 2S"), "TH is in the hand twice");
        assert!(reason("AS KD 1H 9C 2S").starts_with("`1H` is not a card"));
    }
}
