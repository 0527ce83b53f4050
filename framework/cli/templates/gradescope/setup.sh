#!/usr/bin/env bash
# Gradescope runs this once, as root and with the network, to build the image that grades.
set -euo pipefail
umask 022

rust_version=1.95.0
root=${AUTOGRADER_ROOT:-/autograder}
# shellcheck source-path=SCRIPTDIR source=environment.sh
source "$root/source/environment.sh"
ludus=$root/source/bin/ludus

install_packages() {
    apt-get update
    DEBIAN_FRONTEND=noninteractive apt-get install --yes --no-install-recommends "$@"
}

install_rust() {
    install_packages ca-certificates curl
    # Rustup's usual home is under /root, where no other user could reach the compiler.
    curl --proto '=https' --fail --silent --show-error --retry 3 https://sh.rustup.rs |
        RUSTUP_HOME=$tools/rustup CARGO_HOME=$tools/cargo \
            sh -s -- -y --no-modify-path --profile minimal --default-toolchain "$rust_version"
    ln -sfn "$tools/rustup/toolchains/$rust_version"-* "$tools/rust"
}

build_ludus() {
    local target=$root/source/target
    cargo build --release --locked --package ludus \
        --manifest-path "$root/source/ludus/Cargo.toml" --target-dir "$target"
    install -D "$target/release/ludus" "$ludus"
    rm -r "$target"
}

close_to_others
mkdir -p "$tools"
command -v cc >/dev/null || install_packages gcc libc6-dev
[[ -x $tools/rust/bin/rustc ]] || install_rust
if grep --quiet '"language": "prolog"' "$root/source/task.json"; then
    command -v swipl >/dev/null || install_packages swi-prolog-nox
fi
[[ -x $ludus ]] || build_ludus
chmod 700 "$ludus"

"$ludus" prepare
"$ludus" autograde "$root" --rehearse
# For a course's own assignment, that built another program. What it was built from can go.
rm -rf "$root/source/.ludus/target"
