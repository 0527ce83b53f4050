% Stands between the server and the harness, for a quiz.
%
% Before each question come the change to make and the most steps to take. Before an answer comes its trace.

:- module(probe, [reply/2]).
:- reexport(harness, [forbid_halt/0, load_solution/0]).
:- dynamic replaces/3, ran/1.

reply(Line, Reply) :-
    split_string(Line, " ", "", [ChangeText, LimitText|Words]),
    maplist(number_string, [Change, Limit], [ChangeText, LimitText]),
    atomic_list_concat(Words, ' ', Question),
    begin(Change, Limit),
    % A change may leave a library predicate with no end of solutions, and those are not steps.
    call_with_inference_limit(harness:reply(Question, Plain), 50_000, Outcome),
    (   Outcome == inference_limit_exceeded
    ->  Reply = broke("it does not end")
    ;   traced(Plain, Reply)
    ).

begin(Change, Limit) :-
    abolish_all_tables,
    retractall(ran(_)),
    nb_setval(probe_change, Change),
    nb_setval(probe_limit, Limit),
    flag(probe_steps, _, 0).

traced(answer(Text), answer(Traced)) :-
    !,
    flag(probe_steps, Steps, Steps),
    findall(Item, ran(Item), Items),
    atomic_list_concat(Items, ',', List),
    format(string(Traced), "~w ~w ~w", [Steps, List, Text]).
traced(Other, Other).

% The first goal of a student's clause. It fails while a changed copy stands in for that.
enter(Item, Clause) :-
    nb_getval(probe_change, Change),
    \+ replaces(Change, Item, Clause),
    step(Item).

% The first goal of a changed copy.
instead(Change, Item, _) :-
    nb_getval(probe_change, Change),
    step(Item).

step(Item) :-
    ( ran(Item) -> true ; assertz(ran(Item)) ),
    flag(probe_steps, Steps, Steps + 1),
    nb_getval(probe_limit, Limit),
    ( Steps < Limit -> true ; throw(time_limit_exceeded) ).

% A directive may call the student's rules, before there is any question.
:- begin(0, inf).
