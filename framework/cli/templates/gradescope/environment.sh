# shellcheck shell=bash
# What setup.sh and run_autograder must agree on. Both set $root before they read this.

# Students' code is built and run as other users, who must be able to read all of this folder.
tools=${AUTOGRADER_TOOLS:-/opt/ludus}
export PATH=$tools/rust/bin:$PATH
export LUDUS_CACHE=$tools/cache

# Without Landlock, nothing but its permissions keeps a file from a student's code.
close_to_others() {
    mkdir -p "${root:?}/results"
    for path in "$root"/{source,results,submission,submission_metadata.json}; do
        if [[ -e $path ]]; then
            chmod go= "$path"
        fi
    done
}
