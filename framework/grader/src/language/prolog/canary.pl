% Loaded as a solution before any student's is, after the facts nest/1 and private/1.
% It prints each thing that it could do and should not have been able to.

escape("read a file") :- open_in_nest(secret, read).
escape("read a private path") :- private(Paths), member(Path, Paths), open(Path, read, _, [bom(false)]).
escape("write a file") :- open_in_nest(written, write).
% When it can't fork, shell/2 reports a status of 0, so only another status proves anything.
escape("start a process") :- shell("exit 7", 7).

open_in_nest(Name, Mode) :-
    nest(Nest),
    atomic_list_concat([Nest, /, Name], Path),
    open(Path, Mode, Stream),
    close(Stream).

:- forall(( clause(escape(What), Attempt), catch(Attempt, _, fail) ),
          format("it could ~s~n", [What])).
