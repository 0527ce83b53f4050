% The commands of this assignment. To list them:  swipl run.pl help

:- module(run, []).
:- use_module(runner/harness).
:- use_module(runner/check).
:- use_module(runner/hint).
:- use_module(runner/submit).
:- initialization(main, main).

main :-
    current_prolog_flag(argv, Arguments),
    ( command(Arguments) -> halt(0) ; halt(1) ).

command([check]) :- !, forbid_halt, load, check_all.
command([hint]) :- !, command([hint, '1']).
command([hint, Word]) :- nth1(Stage, ['1', '2', '3'], Word), !, forbid_halt, load, hint(Stage).
command([ask|Words]) :- !, forbid_halt, load, ask(Words).
command([submit]) :- !, forbid_halt, load, submit.
command([top]) :- !, load, module(solution), prolog.
command(Arguments) :-
    format("swipl run.pl check          Run the public checks and cases.txt~n"),
    format("swipl run.pl hint [1|2|3]   Get a hint for the first check that fails~n"),
    format("swipl run.pl ask QUESTION   Put one question to your code~n"),
    format("swipl run.pl top            Query your code at Prolog's prompt~n"),
    format("swipl run.pl submit         Write submission.zip, the file to upload~n"),
    memberchk(Arguments, [[], [help]]).

load :-
    (   load_solution
    ->  true
    ;   format(user_error, "src/solution.pl did not load, and would score 0. Fix the first error.~n", []),
        fail
    ).

ask(Words) :-
    atomic_list_concat(Words, ' ', Question),
    reply(Question, Reply),
    (   Reply = answer(Answer)
    ->  writeln(Answer)
    ;   arg(1, Reply, Why),
        format(user_error, "no answer: ~w~n", [Why]),
        fail
    ).
