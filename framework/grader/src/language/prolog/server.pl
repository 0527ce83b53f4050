% Answers the grader's questions, in the batches of `ludus_protocol::serve`.

:- module(server, []).
:- use_module(harness).
:- initialization(main, main).

main :-
    take_channel(In, Out),
    forbid_halt,
    load_solution,
    serve(In, Out),
    format("The solution loaded.~n").

% Prolog can't adopt a bare descriptor, so the channel arrives as the standard streams. They lose
% those names before any of the solution runs: it reads nothing, and prints to standard error.
take_channel(In, Out) :-
    current_input(In),
    current_output(Out),
    set_stream(Out, buffer(full)),
    prompt(_, ''),
    open_string("", Nothing),
    set_stream(Nothing, alias(user_input)),
    set_input(Nothing),
    set_stream(user_error, alias(user_output)),
    set_output(user_error).

serve(In, Out) :-
    batch(In, Questions),
    (   Questions == []
    ->  true
    ;   forall(member(Question, Questions), send_reply(Out, Question)),
        flush_output(Out),
        serve(In, Out)
    ).

batch(In, Questions) :-
    read_string(In, "\n", "", _, Line),
    (   Line == ""
    ->  Questions = []
    ;   Questions = [Line|Rest],
        batch(In, Rest)
    ).

send_reply(Out, Question) :-
    reply(Question, Reply),
    signed(Reply, Sign, Text),
    format(Out, "~w ~w~n", [Sign, Text]).

signed(answer(Text), =, Text).
signed(not_started(Text), ~, Text).
signed(broke(Text), !, Text).
signed(refused(Text), ?, Text).
