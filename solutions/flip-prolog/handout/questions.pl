% The goal that each question stands for, and what its answer says.

:- module(questions, [question/4, example/1, row/3, fact/3]).
:- reexport(notation, [written/3, drawn/3]).
:- use_module(notation, [drawing/3]).

%!  question(+Words, -Goal, -Answer, -Kind) is semidet.
question([Name, First|Rest], Goal, Answer, Kind) :-
    asks(Name, Type, Given, Goal, Answer, Kind),
    written(Type, Given, First),
    sensible(Type, Given),
    (   makes(Goal, Given, Move)
    ->  delete(Rest, Name, Dice),
        atomics_to_string([Name|Dice], Text),
        written(move, Typed, Text),
        Move = Typed,
        fits(Move, Given)
    ;   Rest == [],
        Goal \= take_back(position(_, _, _, none), _)
    ).

asks("nim-moves",  number,   H, nim_move(H, Left),  Left, all(number)).
asks("nim-won",    number,   H, nim_won(H),         _,    truth).
asks("flip",       position, P, flip(P, _, Next),   Next, one(position)).
asks("play",       position, P, play(P, _, Next),   Next, one(position)).
asks("take-backs", position, P, take_back(P, Dice), Dice, all(choice)).
asks("take",       position, P, take(P, _, Next),   Next, one(position)).
asks("moves",      position, P, move(P, Move),      Move, all(move)).
asks("lost",       position, P, lost(P),            _,    truth).
asks("won",        position, P, won(P),             _,    truth).
asks("hands",      number,   N, hand(N, Hand),      Hand, all(hand)).
asks("beats",      hand,     H, beats(H, Hand),     Hand, all(hand)).

makes(flip(Position, Pips, _), Position, flip(Pips)).
makes(play(Position, Die, _), Position, play(Die)).
makes(take(Position, Dice, _), Position, take(Dice)).

sensible(number, Number) :- Number > 0.
sensible(hand, Hand) :- maplist(between(1, 6), Hand).
sensible(position, position(Mover, [Die|Dice], Middle, Played)) :-
    numbers(Mover, [Die|Dice], Held),
    sensible(hand, Held),
    sensible(hand, Middle),
    memberchk(Played, [none|Middle]).

% A move names dice that are there. Whether the rules allow it is for the solution to say.
fits(flip(Pips), position(Mover, _, _, none)) :- memberchk(free(Pips), Mover).
fits(play(Die), position(_, Opponent, _, none)) :- memberchk(Die, Opponent).
fits(take(Dice), position(_, _, Middle, Played)) :- Played \== none, subset(Dice, Middle).

example("nim-moves 8").
example("flip 16/25 1").
example("take-backs 6/5/124/4").
example("beats 11").

%!  row(+Goal, -Label, -Text) is nondet.
%   What a student is shown of a question.
row(Goal, position, Text) :- arg(1, Goal, Position), drawing(you, Position, Text).
row(Goal, move, Text) :- makes(Goal, _, Move), written(move, Move, Text).

%!  fact(+Label, +Answer, -Fact) is det.
fact("the numbers on the dice in hand", position(Mover, Opponent, _, _), Numbers) :-
    numbers(Mover, Opponent, Numbers).
fact("how many dice each player holds", position(Mover, Opponent, _, _), Counts) :-
    maplist(length, [Mover, Opponent], Counts).
fact("how many dice in hand are unlocked", position(Mover, Opponent, _, _), Count) :-
    aggregate_all(count, ( member(free(_), Mover) ; member(free(_), Opponent) ), Count).
fact("the middle", position(_, _, Middle, _), Sorted) :-
    msort(Middle, Sorted).
fact("the played die", position(_, _, _, Played), Played).
fact("the take-backs of one die or none", Choices, Small) :-
    exclude(subsumes_term([_, _|_]), Choices, Small).

numbers(Mover, Opponent, Sorted) :-
    append(Mover, Opponent, Held),
    maplist(arg(1), Held, Numbers),
    msort(Numbers, Sorted).
