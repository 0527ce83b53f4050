% The public checks: check(Part, Title, Points, Seconds, Hint, FactsCompared, Cases).
% The code that each runs: scope(Title, Predicate, OthersUsed).
% The grader has its own, so a change here changes no mark.

:- module(public_checks, [stamp/1, check/7, scope/3]).

stamp("% Ludus assignment: flip-prolog taken=free unlock=own last-die=may-take take=any cap=none fee=0").

check("Part 1: Warm up with Nim", "nim-moves: take from one counter up to half", 5, 3,
    "Take at least one counter and at most half, rounded down. The answer is the heap that is left.",
    [],
    [ "nim-moves 1 => nothing",
      "nim-moves 2 => 1",
      "nim-moves 8 => 4, 5, 6, 7"
    ]).

check("Part 1: Warm up with Nim", "nim-won: some move leaves a heap that is not won", 3, 3,
    "A heap is won if some move leaves a heap that is not. A heap of 1 has no moves.",
    [],
    [ "nim-won 1 => no",
      "nim-won 2 => yes",
      "nim-won 3 => no"
    ]).

check("Part 2: Flip a die", "flip: the die shows its opposite face", 6, 3,
    "Opposite faces add up to 7. Only one die turns over, even if others show the same.",
    ["the numbers on the dice in hand"],
    [ "flip 1/2 1 => 2/.6",
      "flip 16/25 1 => 25/6.6",
      "flip 34/5 4 => 5/3.3"
    ]).

check("Part 2: Flip a die", "flip: the die is locked, and the turn passes", 6, 3,
    "The flipped die is locked, and every other stays as it was. The two hands change places.",
    ["how many dice in hand are unlocked", "how many dice each player holds", "the middle", "the played die"],
    [ "flip 12/3 1 => 3/2.6",
      "flip 4/56/2 4 => 56/.3/2"
    ]).

check("Part 3: Play a die", "play: the die goes to the middle, and the turn passes", 8, 3,
    "One die goes from the opponent's hand to the middle. The hands change places, and Played is the number on the die.",
    ["the numbers on the dice in hand", "how many dice each player holds", "the middle", "the played die"],
    [ "play 16/25 5 => 2/16/5/5",
      "play 3/46/1 6 => 4/3/16/6",
      "play 5/6 6 => /5/6/6"
    ]).

check("Part 3: Play a die", "play: the right dice are unlocked", 7, 3,
    "A play unlocks all the dice of the player who made it, and nobody else's.",
    ["how many dice in hand are unlocked"],
    [ "play .1/23 2 => 3/1/2/2",
      "play 4.56/12 1 => 2/456/1/1",
      "play 1/2.5 .5 => 2/1/5/5"
    ]).

check("Part 4: Take back", "take-backs: the played die sets the limit", 7, 3,
    "Any number of dice may be taken, as long as their total is below the played die. Taking none is always a choice.",
    ["the take-backs of one die or none"],
    [ "take-backs 1/2/3/3 => take none",
      "take-backs 1/2/14/4 => take none, take 1"
    ]).

check("Part 4: Take back", "take-backs: every choice of dice is offered", 6, 3,
    "Any number of dice may be taken, as long as their total is below the played die. Taking none is always a choice.",
    [],
    [ "take-backs 6/5/124/4 => take none, take 1, take 2, take 1 2",
      "take-backs 3/4/136/6 => take none, take 1, take 3, take 1 3"
    ]).

check("Part 4: Take back", "take: the dice go to the mover, who moves again", 8, 3,
    "Each die that is named goes from the middle to the mover's hand. Taken dice arrive unlocked. The hands stay in their places, and Played becomes `none`.",
    [],
    [ "take 1/2/35/5 3 => 13/2/5",
      "take 6/5/126/6 1 2 => 126/5/6"
    ]).

check("Part 5: All the moves", "lost: a mover with no dice has lost", 6, 3,
    "A mover with no dice has lost, unless a take-back is due. A locked die is still a die.",
    [],
    [ "lost /25/6 => yes",
      "lost 1/2 => no",
      "lost /3/14/4 => no"
    ]).

check("Part 5: All the moves", "moves: flip an unlocked die, or play any of the opponent's", 7, 3,
    "The mover may flip any unlocked die of their own, or play any die of the opponent's, locked or not.",
    [],
    [ "moves 16/25 => flip 1, flip 6, play 2, play 5",
      "moves 2.3/4 => flip 2, play 4"
    ]).

check("Part 5: All the moves", "moves: a take-back comes first, and a loser has none", 4, 3,
    "A mover who has lost has no moves. Otherwise, while a take-back is due, the take-backs are the only moves.",
    [],
    [ "moves 1/2/35/5 => take none, take 3",
      "moves /25/6 => nothing"
    ]).

check("Part 6: Who will win", "won: one winning move is enough", 8, 4,
    "A flip or a play wins if it leaves a position that is not won. A take-back keeps the turn, so it wins if it leaves one that is.",
    [],
    [ "won 1/2 => yes",
      "won /2/1 => no",
      "won 3/12 => yes",
      "won /2/3/3 => no"
    ]).

check("Part 7: The openings", "hands: every hand of a size is found", 4, 3,
    "A hand is a list of numbers from 1 to 6, which may repeat.",
    [],
    [ "hands 1 => 1, 2, 3, 4, 5, 6",
      "hands 2 => 11, 12, 13, 14, 15, 16, 22, 23, 24, 25, 26, 33, 34, 35, 36, 44, 45, 46, 55, 56, 66"
    ]).

check("Part 7: The openings", "beats: the won openings are found", 5, 16,
    "An opening has unlocked hands of one size and an empty middle. The search uses every other part, so fix those first. If it is too slow, table it.",
    [],
    [ "beats 1 => 1, 2, 3, 4, 5, 6",
      "beats 11 => 11, 16, 24, 25, 26, 33, 34, 35, 36, 44, 45, 46, 55, 56, 66"
    ]).

scope("nim-moves: take from one counter up to half", "nim_move", []).
scope("nim-won: some move leaves a heap that is not won", "nim_won", ["nim_move"]).
scope("flip: the die shows its opposite face", "flip", []).
scope("flip: the die is locked, and the turn passes", "flip", []).
scope("play: the die goes to the middle, and the turn passes", "play", []).
scope("play: the right dice are unlocked", "play", []).
scope("take-backs: the played die sets the limit", "take_back", []).
scope("take-backs: every choice of dice is offered", "take_back", []).
scope("take: the dice go to the mover, who moves again", "take", []).
scope("lost: a mover with no dice has lost", "lost", []).
scope("moves: flip an unlocked die, or play any of the opponent's", "move", ["lost"]).
scope("moves: a take-back comes first, and a loser has none", "move", ["take_back", "lost"]).
scope("won: one winning move is enough", "won", ["flip", "play", "take_back", "take", "lost", "move"]).
scope("hands: every hand of a size is found", "hand", []).
scope("beats: the won openings are found", "beats", ["flip", "play", "take_back", "take", "lost", "move", "won", "hand"]).
