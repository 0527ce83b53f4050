% Putting a question to src/solution.pl. The grader does it with this same file.
%
% An assignment's questions.pl supplies the rest:
%
%   question(+Words, -Goal, -Answer, -Kind)  the goal that a question stands for
%   row(+Goal, -Label, -Text)                the question as a student is shown it
%   example(-Line)                           some good questions
%   written(+Type, ?Value, ?Text)            a value as text, either way round
%   drawn(+Type, +Value, -Text)              a value as a student is shown it
%   fact(+Label, +Value, -Fact)              the part of a value that a check compares
%
% Kind is `truth`, one(Type) or all(Type). Order and repeats never matter in the last two.

:- module(harness, [forbid_halt/0, load_solution/0, reply/2, words/2]).
:- use_module(questions).

:- dynamic user:message_hook/3.
:- multifile user:message_hook/3.

% Prolog reports a syntax error and carries on loading, so errors have to be noted as they go by.
user:message_hook(_, error, _) :-
    flag(load_errors, _, 1),
    fail.

:- multifile prolog:message//1.

% A directive may call halt, while the file loads.
prolog:message(halted) --> ['it called halt while it was loading; remove that directive'].

user:todo(What) :-
    throw(not_started(What)).

%!  load_solution is semidet.
%   Fails if there were errors. The solution has a module of its own, so any names will do in it.
load_solution :-
    set_prolog_flag(stack_limit, 64_000_000),
    module_property(harness, file(Here)),
    absolute_file_name('../src/solution.pl', File, [relative_to(Here)]),
    load_files(solution:File, [encoding(utf8)]),
    flag(load_errors, 0, 0).

%!  forbid_halt is det.
%   This is a courtesy, not a defence: ending the process would only fail the check.
forbid_halt :-
    forall(member(Halt, [halt, halt(_)]),
           ( redefine_system_predicate(solution:Halt),
             assertz(solution:(Halt :- throw(halted))) )).

%!  reply(+Line, -Reply) is det.
%   Reply is answer(Text), not_started(Text), broke(Text) or refused(Text).
reply(Line, Reply) :-
    words(Line, Words),
    (   question(Words, Goal, Answer, Kind)
    ->  catch(answer(Kind, Goal, Answer, Reply), Thrown, mishap(Thrown, Reply))
    ;   findall(Example, example(Example), Examples),
        atomic_list_concat(Examples, ', ', Text),
        Reply = refused(Why),
        format(string(Why), "that is no question; good ones are ~w", [Text])
    ).

%!  words(+Line, -Words) is det.
words(Line, Words) :-
    normalize_space(string(Tidy), Line),
    string_lower(Tidy, Lower),
    split_string(Lower, " ", "", Words).

answer(truth, Goal, _, answer(Text)) :-
    ( solution:Goal -> Text = "yes" ; Text = "no" ).
answer(all(Type), Goal, Answer, answer(Text)) :-
    solutions(Type, Goal, Answer, Texts),
    ( Texts == [] -> Text = "nothing" ; atomic_list_concat(Texts, ', ', Text) ).
answer(one(Type), Goal, Answer, Reply) :-
    solutions(Type, Goal, Answer, Texts),
    only(Texts, Reply).

only([], broke("the goal failed")).
only([Text], answer(Text)).
only([First, Second|_], broke(Why)) :-
    format(string(Why), "on backtracking the goal gives both ~w and ~w", [First, Second]).

solutions(Type, Goal, Answer, Texts) :-
    findall(Text, ( solution:Goal, text(Type, Answer, Text) ), Found),
    sort(Found, Texts).

text(Type, Answer, Text) :-
    (   ground(Answer),
        written(Type, Answer, Text)
    ->  true
    ;   throw(misshapen(Type, Answer))
    ).

mishap(not_started(What), not_started(Text)) :-
    !,
    format(string(Text), "~w is still a todo", [What]).
mishap(Thrown, broke(Text)) :-
    explanation(Thrown, Lines),
    normalize_space(string(Text), Lines).

explanation(halted, "it called halt, but a predicate must succeed or fail") :- !.
explanation(time_limit_exceeded, "this one question used all the time; look for a search that never ends, or is too slow at this size") :- !.
explanation(error(resource_error(_), _), "the memory ran out; look for a search that never ends") :- !.
explanation(misshapen(Type, Answer), Text) :-
    !,
    term_variables(Answer, Unbound),
    maplist(=('$VAR'('_')), Unbound),
    Style = [quoted(true), numbervars(true), max_depth(12)],
    format(string(Text), "~W is not a well-formed ~w", [Answer, Style, Type]).
explanation(Thrown, Text) :-
    message_to_string(Thrown, Text).
