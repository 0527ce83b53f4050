% swipl run.pl submit

:- module(submit_command, [submit/0]).
:- use_module(library(zip)).
:- use_module(check).
:- use_module(public_checks).

%!  submit is semidet.
submit :-
    is_stamped,
    % Unfinished work may be handed in, but not unawares.
    ignore(check_all),
    findall(Name, handed_in(Name), Names),
    handout_file('submission.zip', Archive),
    setup_call_cleanup(zip_open(Archive, write, Zip, []),
                       maplist(add(Zip), Names),
                       zip_close(Zip)),
    format("~nWrote ~w, which holds:~n", [Archive]),
    forall(member(Name, Names), format("  ~w~n", [Name])),
    format("~nNothing has been sent yet: upload that file where your instructor asks.~n").

is_stamped :-
    stamp(Stamp),
    handout_file('src/solution.pl', File),
    read_file_to_string(File, Source, [encoding(utf8)]),
    (   sub_string(Source, _, _, _, Stamp)
    ->  true
    ;   format(user_error, "Nothing was written. src/solution.pl must begin with:~n~w~n", [Stamp]),
        fail
    ).

handed_in(Name) :-
    member(Folder-Pattern, ['src/'-"*.pl", ''-"cases.txt", ''-"[Rr]eport.*"]),
    handout_file(Folder, Path),
    directory_files(Path, Entries),
    member(Entry, Entries),
    wildcard_match(Pattern, Entry),
    atom_concat(Folder, Entry, Name).

add(Zip, Name) :-
    handout_file(Name, File),
    read_file_to_codes(File, Bytes, [type(binary)]),
    setup_call_cleanup(zipper_open_new_file_in_zip(Zip, Name, Out, []),
                       ( set_stream(Out, type(binary)), maplist(put_byte(Out), Bytes) ),
                       close(Out)).
