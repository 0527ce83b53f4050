//! How pieces move. [`Position::step`] is the one rule: listing moves and judging them both use it,
//! so the two can't disagree.

use super::{Dice, Die, Move, Place, Position, Refusal, Roll};

impl Position {
    /// The move that the mover's piece makes with a die, whether or not that die was rolled.
    pub(super) fn step(&self, from: Place, die: Die) -> Result<Move, Refusal> {
        let mover = self.mover;
        if self.count(mover, from) == 0 {
            return Err(Refusal::NoPiece(from));
        }
        if from != Place::Bar && self.count(mover, Place::Bar) > 0 {
            return Err(Refusal::BarFirst);
        }
        match (from, from.onward(mover, die)) {
            (_, Place::Point(to)) if !self.is_open(mover, to) => Err(Refusal::Blocked(to)),
            (Place::Waiting, Place::Point(to)) => Ok(Move::Enter(to)),
            (Place::Bar, Place::Point(to)) => Ok(Move::Reenter(to)),
            (Place::Point(from), Place::Point(to)) => Ok(Move::Advance(from, to)),
            (Place::Point(from), _) if self.may_bear_off(mover) => Ok(Move::BearOff(from, die)),
            _ => Err(Refusal::NotAllHome),
        }
    }

    /// Every move that the mover can make with a die.
    pub(super) fn steps(&self, die: Die) -> impl Iterator<Item = Move> {
        self.occupied(self.mover).filter_map(move |from| self.step(from, die).ok())
    }

    /// Every move that plays one of the remaining dice, the higher die first.
    pub(super) fn plays(&self) -> impl Iterator<Item = Move> {
        self.stage.dice().faces().rev().flat_map(|die| self.steps(die))
    }

    /// The places that the mover could reach with a die, in order: points, and perhaps off.
    ///
    /// ```
    /// # use ludus_games::acey_deucey::{Die, Place, Point, Position};
    /// // The piece on 5 is blocked, but a waiting piece can enter.
    /// let position: Position = "1/w:14,5:1/w:13,7:2".parse()?;
    /// assert_eq!(position.reachable(Die::DEUCE), [Place::Point(Point::new(1).unwrap())]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn reachable(&self, die: Die) -> Vec<Place> {
        let mut places: Vec<_> = self.steps(die).filter_map(Move::path).map(|(_, to)| to).collect();
        places.sort();
        places.dedup();
        places
    }

    /// Every journey that one of the mover's pieces could make with a roll, by one die or more.
    ///
    /// ```
    /// # use ludus_games::acey_deucey::{Move, Point, Position, Roll};
    /// // With 6 blocked, the piece on 5 can only start with the 2.
    /// let position: Position = "1/w:14,5:1/w:13,6:2".parse()?;
    /// let (first, second): (Move, Move) = ("5 to 7".parse()?, "7 to 8".parse()?);
    /// let journeys = position.journeys(Point::new(5).unwrap().into(), Roll::ACEY_DEUCEY);
    /// assert_eq!(journeys, [vec![first], vec![first, second]]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn journeys(&self, from: Place, roll: Roll) -> Vec<Vec<Move>> {
        self.journeys_with(from, roll.dice())
    }

    fn journeys_with(&self, from: Place, dice: Dice) -> Vec<Vec<Move>> {
        let mut journeys = Vec::new();
        for die in dice.faces() {
            let Ok(first) = self.step(from, die) else { continue };
            let to = from.onward(self.mover, die);
            let mut next = *self;
            next.carry(from, to);
            journeys.push(vec![first]);
            for rest in next.journeys_with(to, dice.without(die)) {
                journeys.push([vec![first], rest].concat());
            }
        }
        journeys
    }
}
