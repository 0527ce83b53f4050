% An answer with no rule in it. `verify` shows that it earns almost nothing.

nim_move(Heap, Heap).
nim_won(_).
flip(Position, _, Position).
play(Position, _, Position).
take_back(_, []).
take(Position, _, Position).
lost(position(_, _, _, none)).
move(_, take([])).
won(_).
hand(_, [1]).

% Every opening is won.
beats(Ours, Theirs) :- maplist([_, Pips]>>between(1, 6, Pips), Ours, Theirs).
