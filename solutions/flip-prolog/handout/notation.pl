% Flip's positions and moves as text, and back again.

:- module(notation, [written/3, drawn/3, drawing/3]).

%!  written(+Type, ?Value, ?Text) is semidet.
%   Writes a ground Value, or else reads Text. Values that mean the same are written the same.
written(Type, Value, Text) :-
    (   ground(Value)
    ->  once(writes(Type, Value, Pieces, [])),
        atomics_to_string(Pieces, Text)
    ;   string_codes(Text, Spaced),
        delete(Spaced, 0' , Codes),
        once(reads(Type, Value, Codes, []))
    ).

reads(number, Number) --> digits([First|Rest]), { foldl(shifted, Rest, First, Number) }.
reads(hand, [Pips|Rest]) --> digits([Pips|Rest]).
reads(choice, Dice) --> reads(move, take(Dice)).
reads(move, flip(Pips)) --> "flip", digits([Pips]).
reads(move, play(Die)) --> "play", dice([Die]).
reads(move, take([])) --> "takenone".
reads(move, take(Dice)) --> "take", reads(hand, Dice).
reads(position, position(Mover, Opponent, Middle, Played)) -->
    dice(Mover), "/", dice(Opponent), field(Middle), field(Last),
    { Last = [] -> Played = none ; Last = [Played] }.

field(Pips) --> "/", !, digits(Pips).
field([]) --> [].

dice(Dice) -->
    digits(Free), ( "." -> digits(Locked) ; { Locked = [] } ),
    { sorted_out(Dice, Free, Locked) }.

digits([Digit|Rest]) --> [Code], { code_type(Code, digit(Digit)) }, !, digits(Rest).
digits([]) --> [].

shifted(Digit, Before, Number) :- Number is 10 * Before + Digit.

writes(number, Number) --> { integer(Number), Number >= 0 }, [Number].
writes(hand, Pips) --> pips(Pips, "").
writes(choice, Dice) --> writes(move, take(Dice)).
writes(move, flip(Pips)) --> ["flip"], pips([Pips], " ").
writes(move, play(Die)) --> ["play "], hand([Die]).
writes(move, take([])) --> ["take none"].
writes(move, take(Dice)) --> ["take"], pips(Dice, " ").
writes(position, position(Mover, Opponent, Middle, Played)) -->
    hand(Mover), [/], hand(Opponent),
    ( { Middle-Played == []-none } -> [] ; [/], pips(Middle, "") ),
    ( { Played == none } -> [] ; [/], pips([Played], "") ).

hand(Dice) -->
    { sorted_out(Dice, Free, Locked) },
    pips(Free, ""),
    ( { Locked == [] } -> [] ; ["."], pips(Locked, "") ).

% Any digit will do, because a wrong answer has to be written before it can be explained.
pips(Pips, Gap) --> { is_list(Pips), msort(Pips, Sorted) }, each_after(Sorted, Gap).

each_after([], _) --> [].
each_after([Pips|Rest], Gap) -->
    { integer(Pips), between(0, 9, Pips) }, [Gap, Pips], each_after(Rest, Gap).

sorted_out([], [], []).
sorted_out([free(Pips)|Dice], [Pips|Free], Locked) :- sorted_out(Dice, Free, Locked), !.
sorted_out([locked(Pips)|Dice], Free, [Pips|Locked]) :- sorted_out(Dice, Free, Locked).

%!  drawn(+Type, +Value, -Text) is det.
drawn(position, Position, Text) :- !, drawing(mover, Position, Text).
drawn(Type, Value, Text) :- written(Type, Value, Text).

%!  drawing(+Name, +Position, -Text) is det.
%   A position on one line, with locked dice in round brackets.
drawing(Name, position(Mover, Opponent, Middle, Played), Text) :-
    sorted_out(Loose, Middle, []),
    maplist(pile, [Mover, Opponent, Loose], Piles),
    format(string(Dice), "~w ~w    opponent ~w    middle ~w", [Name|Piles]),
    ( Played == none -> Text = Dice ; format(string(Text), "~w    played ~w", [Dice, Played]) ).

pile([], none) :- !.
pile(Dice, Text) :-
    msort(Dice, Sorted),
    maplist(face, Sorted, Faces),
    atomic_list_concat(Faces, ' ', Text).

face(free(Pips), Text) :- format(string(Text), "[~w]", [Pips]).
face(locked(Pips), Text) :- format(string(Text), "(~w)", [Pips]).
