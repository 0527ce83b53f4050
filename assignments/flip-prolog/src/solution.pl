% Ludus assignment: flip-prolog taken=free unlock=own last-die=may-take take=any cap=none fee=0
% Keep the line above: it tells the grader which rules you were given.

% Replace each todo with your own clauses, and add whatever predicates you like.
% README.md has the rules and the terms. To see how you are doing:  swipl run.pl check

%!  nim_move(+Heap, -Left) is nondet.
nim_move(_Heap, _Left) :- todo("part 1 (nim_move/2)").

%!  nim_won(+Heap) is semidet.
nim_won(_Heap) :- todo("part 1 (nim_won/1)").

%!  flip(+Position, +Pips, -Next) is det.
flip(_Position, _Pips, _Next) :- todo("part 2 (flip/3)").

%!  play(+Position, +Die, -Next) is det.
%   It unlocks the dice of the player who made it.
play(_Position, _Die, _Next) :- todo("part 3 (play/3)").

%!  take_back(+Position, -Dice) is multi.
%   Any number of dice may be taken, as long as their total is below the played die. Taking none is
%   always a choice.
take_back(_Position, _Dice) :- todo("part 4 (take_back/2)").

%!  take(+Position, +Dice, -Next) is det.
%   The dice arrive unlocked.
take(_Position, _Dice, _Next) :- todo("part 4 (take/3)").

%!  lost(+Position) is semidet.
lost(_Position) :- todo("part 5 (lost/1)").

%!  move(+Position, -Move) is nondet.
move(_Position, _Move) :- todo("part 5 (move/2)").

%!  won(+Position) is semidet.
won(_Position) :- todo("part 6 (won/1)").

%!  hand(+Size, -Hand) is multi.
hand(_Size, _Hand) :- todo("part 7 (hand/2)").

%!  beats(+Ours, -Theirs) is nondet.
beats(_Ours, _Theirs) :- todo("part 7 (beats/2)").
