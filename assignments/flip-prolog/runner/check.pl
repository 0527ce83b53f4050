% swipl run.pl check

:- module(check_command, [check_all/0, first_failure/2, handout_file/2]).
:- use_module(library(time)).
:- use_module(harness).
:- use_module(layout).
:- use_module(public_checks).
:- use_module(questions).

%!  check_all is semidet.
%   Lists every check, explains those that fail, and succeeds if all is well.
check_all :-
    findall(Result, result(Result), Results),
    forall(member(Result, Results), list(Result)),
    nl,
    forall(root(Results, Result), ( explain(Result), fold(Results, Result) )),
    list_untested,
    ( memberchk(result(_, _, _, not_started(Next)), Results) -> rows([next-Next]) ; true ),
    aggregate_all(count, member(result(_, _, _, pass), Results), Passed),
    length(Results, All),
    format("~d of ~d checks pass. Marking asks many more cases.~n", [Passed, All]),
    Passed =:= All.

%!  first_failure(-Title, -Hint) is semidet.
%   The first public check that fails by itself, or else the first that is not started.
first_failure(Title, Hint) :-
    findall(Result, result(Result), Results),
    ( root(Results, Result) ; member(Result, Results), Result = result(_, _, _, not_started(_)) ),
    Result = result(Title, _, Hint, _),
    scope(Title, _, _),
    !.

% A failure that follows from no other.
root(Results, Result) :-
    member(Result, Results),
    Result = result(Title, _, _, fail(_, _)),
    \+ cause(Results, Title, _).

% The check to fix before this one. Predicates that use each other have none.
cause(Results, Title, Cause) :-
    cause(Results, Title, [Title], Cause),
    Cause \== Title.

cause(Results, Title, Seen, Cause) :-
    (   scope(Title, _, Uses),
        member(result(Other, _, _, fail(_, _)), Results),
        scope(Other, Used, _),
        memberchk(Used, Uses)
    ->  \+ memberchk(Other, Seen),
        cause(Results, Other, [Other|Seen], Cause)
    ;   Cause = Title
    ).

fold(Results, result(Root, _, _, _)) :-
    findall(Title,
            ( member(result(Title, _, _, fail(_, _)), Results), cause(Results, Title, Cause), Cause == Root ),
            Titles),
    (   Titles == []
    ->  true
    ;   scope(Root, Predicate, _),
        format("  Fix `~w` first; these checks use it too:~n", [Predicate]),
        forall(member(Title, Titles), format("    ~w~n", [Title])),
        nl
    ).

% Once there are cases, names the questions that have none of the student's own.
list_untested :-
    findall(Name, ( public_case([Name|_], _), \+ is_tested(Name) ), Names),
    list_to_set(Names, Untested),
    (   own_case(_, _),
        Untested \== []
    ->  atomic_list_concat(Untested, ', ', Text),
        rows(['no case'-Text])
    ;   true
    ).

is_tested(Name) :-
    own_case(_, Case),
    question_words(Case, [Name|Words]),
    \+ public_case([Name|Words], _).

public_case(Words, Case) :-
    check(_, _, _, _, _, _, Cases),
    member(Case, Cases),
    question_words(Case, Words).

question_words(Case, Words) :-
    atomic_list_concat([Question|_], =>, Case),
    words(Question, Words).

result(result(Title, Points, Hint, Verdict)) :-
    check(_, Title, Points, Seconds, Hint, Facts, Cases),
    (   member(Case, Cases),
        fault(Case, Seconds, Facts, Fault)
    ->  Verdict = Fault
    ;   Verdict = pass
    ).
result(result("cases.txt: your own cases agree with your code", none, Hint, Verdict)) :-
    Hint = "Either the case or the code is wrong. Work the answer out from the brief.",
    (   own_case(Number, Case),
        fault(Case, 5, [], Fault)
    ->  ( Fault = fail(Rows, Asked) -> Verdict = fail([line-Number|Rows], Asked) ; Verdict = Fault )
    ;   own_case(_, _)
    ->  Verdict = pass
    ;   Verdict = not_started("cases.txt has no cases")
    ).

own_case(Number, Case) :-
    handout_file('cases.txt', File),
    exists_file(File),
    read_file_to_string(File, Text, [encoding(utf8)]),
    split_string(Text, "\n", "", Lines),
    nth1(Number, Lines, Line),
    split_string(Line, "#", " \t\r", [Case|_]),
    Case \== "".

%!  handout_file(+Name, -Path) is det.
handout_file(Name, Path) :-
    module_property(check_command, file(Here)),
    atom_concat('../', Name, Relative),
    absolute_file_name(Relative, Path, [relative_to(Here)]).

% Fails if the solution gets the case right.
fault(Case, Seconds, Facts, Fault) :-
    (   atomic_list_concat([Spaced, Answer], =>, Case),
        normalize_space(string(Question), Spaced),
        words(Question, Words),
        question(Words, Goal, _, Kind),
        meaning(Kind, Answer, Expected)
    ->  call_with_time_limit(Seconds, quietly(reply(Question, Reply))),
        (   Reply = not_started(_)
        ->  Fault = Reply
        ;   contrast(Reply, Kind, Facts, Expected, Contrast),
            findall(Label-Text, row(Goal, Label, Text), Rows, [goal-Call, expected-Shown|Contrast]),
            goal_text(Goal, Call),
            shown(Kind, Expected, Shown),
            Fault = fail(Rows, Question)
        )
    ;   question_words(Case, [Name|_]),
        findall(example-Example, once(public_case([Name|_], Example)), Examples),
        Fault = fail([case-Case, problem-"this can't be read as QUESTION => ANSWER"|Examples], none)
    ).

% What the solution prints would bury the results. `ask` shows it.
quietly(Goal) :-
    current_output(Screen),
    setup_call_cleanup(( open_null_stream(Null), set_output(Null) ),
                       once(Goal),
                       ( set_output(Screen), close(Null) )).

goal_text(Goal, Text) :-
    term_variables(Goal, Unbound),
    maplist(=('$VAR'('Answer')), Unbound),
    format(string(Text), "~W", [Goal, [numbervars(true), spacing(next_argument)]]).

% An answer as a term, which is the same however the answer was written.
meaning(truth, Text, Truth) :-
    words(Text, [Word]),
    memberchk(Word-Truth, ["yes"-yes, "true"-yes, "no"-no, "false"-no]).
meaning(one(Type), Text, Value) :-
    string_lower(Text, Lower),
    written(Type, Read, Lower),
    written(Type, Read, Tidy),
    written(Type, Value, Tidy).
meaning(all(Type), Text, Set) :-
    ( words(Text, ["nothing"]) -> Items = [] ; split_string(Text, ",", " ", Items) ),
    maplist(meaning(one(Type)), Items, Values),
    sort(Values, Set).

shown(truth, Truth, Truth).
shown(one(Type), Value, Text) :- drawn(Type, Value, Text).
shown(all(_), [], nothing) :- !.
shown(all(Type), Values, Text) :-
    maplist(written(Type), Values, Texts),
    atomic_list_concat(Texts, ', ', Text).

% The rows that say what is wrong with a reply. Fails if nothing is.
contrast(broke(Why), _, _, _, ['you gave'-Text]) :-
    string_concat("no answer: ", Why, Text).
contrast(answer(Text), Kind, Facts, Expected, ['you gave'-Shown|Rows]) :-
    (   meaning(Kind, Text, Given)
    ->  Given \== Expected,
        ( Facts == [] -> true ; once(differs(Facts, Expected, Given, _)) ),
        shown(Kind, Given, Shown),
        findall(Row, difference(Kind, Facts, Expected, Given, Row), Rows)
    ;   Shown = Text,
        Rows = []
    ).

% A fact that questions.pl doesn't define is never taken to agree.
differs(Facts, Expected, Given, Label) :-
    member(Label, Facts),
    \+ ( fact(Label, Expected, Fact), fact(Label, Given, Fact) ).

difference(one(_), Facts, Expected, Given, wrong-Label) :-
    differs(Facts, Expected, Given, Label).
difference(all(Type), _, Expected, Given, Label-Text) :-
    member(Label-Some-Others, [missing-Expected-Given, extra-Given-Expected]),
    subtract(Some, Others, Rest),
    Rest \== [],
    shown(all(Type), Rest, Text).

list(result(Title, Points, _, Verdict)) :-
    memberchk(Verdict-Word, [pass-pass, fail(_, _)-'FAIL', not_started(_)-'not started']),
    score(Verdict, Points, Score),
    heading(Word, Title, Score).

% A public check that passes has earned nothing yet, so only what is lost is shown.
score(_, none, "") :- !.
score(pass, _, "") :- !.
score(_, Points, 0/Points).

explain(result(Title, Points, Hint, fail(Rows, Question))) :-
    list(result(Title, Points, Hint, fail(Rows, Question))),
    nl,
    rows(Rows),
    string_concat("swipl run.pl ask ", Question, Command),
    ( Question == none -> true ; rows([hint-Hint, repeat-Command]) ).
