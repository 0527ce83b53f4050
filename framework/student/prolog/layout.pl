% Headings and labelled rows, laid out as in the grader's feedback.

:- module(layout, [heading/3, rows/1]).

%!  heading(+Verdict, +Title, +Score) is det.
heading(Verdict, Title, Score) :-
    format("~w  ~w ~t~w~78|~n", [Verdict, Title, Score]).

%!  rows(+Rows) is det.
%   Prints each Label-Value, and then an empty line.
rows(Rows) :-
    forall(member(Label-Value, Rows), ( format("  ~w~t~12|", [Label]), text(Label, Value), nl )),
    nl.

% A command must stay whole if it is to be pasted, and a drawing if it is to be read.
text(Label, Value) :-
    format(string(Text), "~w", [Value]),
    (   ( Label == repeat ; sub_string(Text, _, _, _, "   ") )
    ->  format(" ~w", [Text])
    ;   split_string(Text, " ", "", Words),
        foldl(word, Words, 12, _)
    ).

word(Word, Column, Next) :-
    string_length(Word, Length),
    ( Column + Length < 80 -> Start = Column ; Start = 12, format("~n~t~12|") ),
    format(" ~w", [Word]),
    Next is Start + Length + 1.
