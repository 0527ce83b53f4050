% Flip again, as generate and test with no table. Its answers come in another order, with repeats.

this_term(Rules) :-
    Rules = [taken(free), unlock(own), last_die(may_take), take(any), cap(none), fee(0)].

setting(Setting) :- this_term(Settings), member(Setting, Settings).

nim_move(Heap, Left) :- between(1, Heap, Left), Left < Heap, 2 * Left >= Heap.

nim_won(Heap) :- Heap /\ (Heap + 1) =\= 0.

flip(position(A, B, M, P), N, position(B, A1, M, P)) :-
    plus(N, Back, 7),
    select(free(N), A, locked(Back), A1).

play(position(A, B, M, _), Die, position(B2, A1, M1, P)) :-
    select(Die, B, B1),
    arg(1, Die, N),
    append(M, [N], M1),
    all_free(A, A1),
    ( setting(unlock(own)) -> B2 = B1 ; all_free(B1, B2) ),
    ( B1 = [], setting(last_die(loses)) -> P = none ; P = N ).

all_free(Hand, Free) :- findall(free(N), ( member(Die, Hand), arg(1, Die, N) ), Free).

take_back(position(_, _, M, P), Dice) :-
    findall(Sum-Some, choice(M, P, Some, Sum), Choices),
    ( setting(take(most)) -> max_member(Total-_, Choices) ; true ),
    member(Total-Dice, Choices).

choice(_, _, [], 0).
choice(M, P, Some, Sum) :-
    setting(fee(Fee)),
    setting(cap(Cap)),
    include(>(P), M, Low),
    part_of(Low, Some),
    sum_list(Some, Sum),
    Sum + Fee < P,
    length(Some, Count),
    \+ ( integer(Cap), Count > Cap ).

part_of([], []).
part_of([X|Xs], Part) :- part_of(Xs, Rest), ( Part = Rest ; Part = [X|Rest] ).

take(position(A, B, M, _), [], position(A, B, M, none)).
take(position(A, B, M, P), [N|Ns], Next) :-
    select(N, M, M1),
    setting(taken(How)),
    Die =.. [How, N],
    take(position([Die|A], B, M1, P), Ns, Next).

lost(position([], _, _, none)).
lost(position([], _, _, _)) :- setting(last_die(loses)).

move(P, _) :- lost(P), !, fail.
move(position(A, B, _, none), Move) :-
    !,
    ( member(Die, B), Move = play(Die) ; member(free(N), A), Move = flip(N) ).
move(P, take(Dice)) :- take_back(P, Dice).

won(P) :-
    setof(Move, move(P, Move), Moves),
    reverse(Moves, Backwards),
    member(Move, Backwards),
    Move =.. [Verb, What],
    once(call(Verb, P, What, Next)),
    ( Verb == take -> won(Next) ; \+ won(Next) ),
    !.

hand(Size, Hand) :- length(Hand, Size), maplist(between(1, 6), Hand).

beats(Ours, Theirs) :-
    same_length(Ours, Theirs),
    hand(_, Theirs),
    msort(Theirs, Theirs),
    findall(free(N), member(N, Ours), A),
    findall(free(N), member(N, Theirs), B),
    won(position(A, B, [], none)).
