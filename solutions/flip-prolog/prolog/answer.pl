% The rules of Flip, in every variant. A student writes one, and needs neither of the first two
% predicates.

this_term(Rules) :-
    Rules = [taken(free), unlock(own), last_die(may_take), take(any), cap(none), fee(0)].

in_force(Rule) :-
    this_term(Rules),
    memberchk(Rule, Rules).

% Nim

nim_move(Heap, Left) :-
    Most is Heap // 2,
    between(1, Most, Taken),
    Left is Heap - Taken.

nim_won(Heap) :-
    nim_move(Heap, Left),
    \+ nim_won(Left).

% Making a move. A position is written for its mover, so the hands swap when the turn passes.

flip(position(Ours, Theirs, Middle, none), Pips, position(Theirs, Flipped, Middle, none)) :-
    selectchk(free(Pips), Ours, Rest),
    Opposite is 7 - Pips,
    Flipped = [locked(Opposite)|Rest].

play(position(Ours, Theirs, Middle, none), Die, position(Kept, Freed, [Pips|Middle], Played)) :-
    selectchk(Die, Theirs, Rest),
    unlocked(Die, free(Pips)),
    maplist(unlocked, Ours, Freed),
    ( in_force(unlock(both)) -> maplist(unlocked, Rest, Kept) ; Kept = Rest ),
    ( in_force(last_die(loses)), Rest == [] -> Played = none ; Played = Pips ).

unlocked(free(Pips), free(Pips)).
unlocked(locked(Pips), free(Pips)).

take(position(Ours, Theirs, Middle, _), Dice, position(More, Theirs, Left, none)) :-
    foldl(selectchk, Dice, Middle, Left),
    in_force(taken(State)),
    maplist(die(State), Dice, Taken),
    append(Taken, Ours, More).

die(free, Pips, free(Pips)).
die(locked, Pips, locked(Pips)).

% Choosing a move

take_back(Position, Dice) :-
    allowed(Position, Dice),
    ( in_force(take(most)) -> \+ bettered(Position, Dice) ; true ).

allowed(position(_, _, Middle, Played), Dice) :-
    in_force(fee(Fee)),
    Limit is Played - Fee,
    below(Middle, Limit, Dice),
    in_force(cap(Cap)),
    ( Cap == none -> true ; length(Dice, Count), Count =< Cap ).

% Dice are some of the pile, and each uses up part of the limit. None is always a choice.
below([], _, []).
below([Pips|Pile], Limit, [Pips|Dice]) :-
    Pips < Limit,
    Room is Limit - Pips,
    below(Pile, Room, Dice).
below([_|Pile], Limit, Dice) :-
    below(Pile, Limit, Dice).

bettered(Position, Dice) :-
    sum_list(Dice, Total),
    allowed(Position, Other),
    sum_list(Other, Larger),
    Larger > Total.

lost(position([], _, _, Played)) :-
    ( Played == none -> true ; in_force(last_die(loses)) ).

move(Position, Move) :-
    \+ lost(Position),
    offered(Position, Move).

offered(position(_, Theirs, _, none), play(Die)) :-
    member(Die, Theirs).
offered(position(Ours, _, _, none), flip(Pips)) :-
    member(free(Pips), Ours).
offered(Position, take(Dice)) :-
    Position \= position(_, _, _, none),
    take_back(Position, Dice).

% The search. Sorting the dice lets equal positions share one entry in the table.

won(position(Ours, Theirs, Middle, Played)) :-
    maplist(msort, [Ours, Theirs, Middle], [Mover, Opponent, Pile]),
    has_winning_move(position(Mover, Opponent, Pile, Played)).

:- table has_winning_move/1.

has_winning_move(Position) :-
    move(Position, Move),
    wins(Move, Position),
    !.

wins(flip(Pips), Position) :-
    flip(Position, Pips, Next),
    \+ won(Next).
wins(play(Die), Position) :-
    play(Position, Die, Next),
    \+ won(Next).
% The turn doesn't pass, so what is won for the next mover is won for us.
wins(take(Dice), Position) :-
    take(Position, Dice, Taken),
    won(Taken).

% The openings

hand(Size, Hand) :-
    length(Hand, Size),
    rising(Hand, 1).

rising([], _).
rising([Pips|Rest], Least) :-
    between(Least, 6, Pips),
    rising(Rest, Pips).

beats(Ours, Theirs) :-
    length(Ours, Size),
    hand(Size, Theirs),
    maplist(die(free), Ours, Mover),
    maplist(die(free), Theirs, Opponent),
    won(position(Mover, Opponent, [], none)).
