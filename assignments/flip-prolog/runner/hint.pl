% swipl run.pl hint

:- module(hint_command, [hint/1]).
:- use_module(check).
:- use_module(layout).
:- use_module(public_checks).

%!  hint(+Stage) is det.
%   Shows the hints up to a stage, for the first check that fails.
hint(Stage) :-
    first_failure(Title, Rule),
    !,
    scope(Title, Predicate, _),
    format("`~w`  ~w~n~n", [Predicate, Title]),
    later_hints(Predicate, Later),
    forall(( nth1(Number, [[Rule]|Later], [First|Lines]), Number =< Stage ),
           ( nth1(Number, [rule, 'by hand', approach], Label),
             findall(''-Line, member(Line, Lines), Rows),
             rows([Label-First|Rows]) )),
    Next is Stage + 1,
    (   nth1(Stage, Later, _)
    ->  format("Try that first. For more: swipl run.pl hint ~d~n", [Next])
    ;   true
    ).
hint(_) :-
    format("Every public check passes, but marking asks more. Write unusual cases in cases.txt.~n").

% In the file, each predicate has a line `# NAME`, and then a paragraph for each stage.
later_hints(Predicate, [Worked, Approach]) :-
    handout_file('runner/hints.txt', File),
    exists_file(File),
    read_file_to_string(File, Text, [encoding(utf8)]),
    split_string(Text, "\n", "\r", Lines),
    string_concat("# ", Predicate, Heading),
    append(_, [Heading|Section], Lines),
    append(Worked, [""|Rest], Section),
    append(Approach, [""|_], Rest),
    !.
later_hints(_, []).
